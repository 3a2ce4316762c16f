/* A run that the handout leaves out: none of the others has a line as long as the sheet allows. */
#include "cases.h"

#include <stdio.h>

void make_cases(void) {
    char text[256];
    sprintf(text, "%-200s\ndrizzle\n", "thunderstorm");
    ON_FILE("forecast.txt", text);
    RUN("thunderstorm", "forecast.txt", "warnings.txt");
}

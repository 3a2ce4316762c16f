/* lab3: leap years. Write the functions in any order. They may call each other.
 *
 * Grade it: make grade ONLY=lab3
 */
#include "lab3.h"

/* Returns true if the year is divisible by 4, unless it is divisible by 100 and not by 400.
 *
 * Example: 2024 and 2000 give true, and 1900 gives false.
 */
bool is_leap(int year) {
    // BEGIN SOLUTION, stub: return false;
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    // END SOLUTION
}

/* Returns how many of the first count years are leap years.
 *
 * Example: {1900, 2000, 2024} gives 2.
 */
int count_leap(const int years[], int count) {
    // BEGIN SOLUTION, stub: return -1;
    int leap_years = 0;
    for (int i = 0; i < count; i++) {
        if (is_leap(years[i])) {
            leap_years++;
        }
    }
    return leap_years;
    // END SOLUTION
}

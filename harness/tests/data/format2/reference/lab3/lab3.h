/* The functions of lab3, in the order in which they are graded. lab3.c describes each. */
#ifndef LAB_LAB3_H
#define LAB_LAB3_H

#include <stdbool.h>

bool is_leap(int year);
int count_leap(const int years[], int count);

#endif

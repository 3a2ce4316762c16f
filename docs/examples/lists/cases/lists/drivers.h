/* The drivers, for calls.c and hidden.c. Each makes a list of the values. */
#pragma once

enum { MOST_NODES = 300 };

int push_each(const int values[], int count, int seen[]);
int build_and_free(const int values[], int count);
int sum_as_list(const int values[], int count);
int reverse_as_list(const int values[], int count, int seen[]);

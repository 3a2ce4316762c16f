void add_up(const double *values, int count, double *total);
void find_largest(const int *values, int count, int *largest);

/* is_odd is wrong, and count_odd is right. */
int is_odd(int number) {
    return number > 0;
}

int count_odd(const int *values, int count) {
    int odd = 0;
    for (int i = 0; i < count; i++) {
        odd += is_odd(values[i]);
    }
    return odd;
}

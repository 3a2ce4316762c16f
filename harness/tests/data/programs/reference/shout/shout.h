int ask_number(void);
int keep(const char *name, int number);

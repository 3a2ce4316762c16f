int sum(int *values, int count);
void copy(char *out, const char *text);
int misbehave(int how);
int roll(void);
void greet(void);
void shout(char *text);

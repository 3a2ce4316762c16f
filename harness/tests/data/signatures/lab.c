/* One function for each kind of signature that describe_test.c and the fuzzer declare. Only the
 * types matter. Each function's head is on one line. */
#include <stdbool.h>
#include <stdint.h>

typedef enum { RED, BLUE = 200, COLD = -3 } Colour;

typedef struct student {
    char name[20];
    char year;
    int count;
    double scores[4];
} Student;

struct point {
    char tag;
    float x;
};

struct node {
    int value;
    struct node *next;
};

struct __attribute__((packed)) tight {
    char first;
    int second;
};

struct flags {
    unsigned ready : 1;
};

union either {
    int whole;
    float real;
};

struct handle;

bool is_leap(int year) { return 0; }
Colour mix(Colour first, uint8_t amount, char letter) { return RED; }
int compare(const char *a, const char *b) { return 0; }
void sort(int values[], int count) {}
double mean(const double *values, int count) { return 0; }
void reverse(char *out, const char *text) {}
int best_moves(char board[3][3], int *moves) { return 0; }
bool parse(const char *text, int *value) { return 0; }
char *duplicate(const char *text) { return 0; }
const char *colour_name(Colour colour) { return 0; }
int *range(int count) { return 0; }
void enrol(Student *student) {}
struct point middle(struct point a, const struct point *b) { return a; }
void print_table(int size) {}
void clear(void *block, int size) {}
int length(const struct node *list) { return 0; }
int apply(int (*f)(int), int value) { return 0; }
int whole_of(union either value) { return 0; }
int unpack(struct tight value) { return 0; }
int is_ready(const struct flags *flags) { return 0; }
int size_of(struct handle *handle) { return 0; }
int count_words(char **words) { return 0; }
long double precise(int value) { return 0; }
int total(int count, ...) { return 0; }
int many(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l, int m, int n, int o, int p, int q) { return 0; }
void scale(int rows, int columns, double m[static rows][columns]) {}
int trace(int n, const int m[n][(2 * n)][3]) { return 0; }
int sum(int n, int a[n]) { return 0; }
int vowels(int n, const char text[n], char copy[n]) { return 0; }
void fill(int rows, int n, int (*m)[n]) {}
void pad(int n, int a[n * 2 + 1], int m[n][n + 1]) {}
int main(void) { return 0; }

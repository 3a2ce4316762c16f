#define SIDE 2
#define CELLS (SIDE + SIDE)
enum { MAX = 8 };

typedef struct {
    char name[MAX];
    double share;
} Part;

void transpose(int height, int width, const int m[height][width], int out[width][height]);
int corner(int n, int m[n][n]);
const int *last(int n, const int m[n][n]);
void count_up(int *cells, int rows, int columns);
int divisors(int number, int *out);
int divisor_sum(int number);
Part *parts(int n, char names[n][MAX]);

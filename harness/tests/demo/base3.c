/* The submission that `make demo` grades. Most of it is faulty, on purpose. */
#include <stdio.h>

unsigned short b3tous(char b3[10]) {
    int sum;
    for (int i = 0; i < 9; i++) {
        sum = sum * 3 + (b3[i] - '0');
    }
    return sum;
}

void b3fromus(char b3[10], unsigned short us) {
    for (int i = 8; i >= 0; i--) {
        b3[i] = '0' + us % 3;
        us /= 3;
    }
    b3[10] = '\0';
}

void boardtob3(char b3[10], char board[60]) {
    int cell = 0
    for (; cell < 9; cell++) {
        b3[cell] = board[cell];
    }
}

char get_move(char b3[10]) {
    int pieces = 0;
    for (int i = 0; i < 9; i++) {
        pieces += b3[i] != '0';
    }
    return pieces;
}

char get_turn(char b3[10]) {
    printf("pieces: %d\n", get_move(b3));
    return get_move(b3) % 2 == 0 ? 2 : 1;
}

static int same(const char *b3, int a, int b, int c) {
    return b3[a] != '0' && b3[a] == b3[b] && b3[b] == b3[c];
}

char winner(unsigned short us) {
    char b3[16] = "";
    b3fromus(b3, us);
    for (int i = 0; i < 3; i++) {
        if (same(b3, 3 * i, 3 * i + 1, 3 * i + 2)) return b3[3 * i];
        if (same(b3, i, i + 3, i + 6)) return b3[i];
    }
    if (same(b3, 0, 4, 8)) return b3[4];
    if (same(b3, 2, 4, 7)) return b3[4];
    return get_move(b3) == 9 ? '0' : ' ';
}

unsigned short next(unsigned short us, char pos) {
    char b3[10];
    b3fromus(b3, us);
    if (b3[pos] != '0') return 0;
    b3[pos] = get_turn(b3);
    return b3tous(b3);
}

void boardFromB3(char board[60], char b3[10]) {
    sprintf(board, "%.9s", b3);
}

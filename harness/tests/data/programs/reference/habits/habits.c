/* What right programs do. The first argument names a habit, which prints only if the C library does
 * not behave as it would on a real machine. */
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

#define EXPECT(claim) ((claim) ? 0 : printf("line %d failed\n", __LINE__))
#define IS(name) (strcmp(argv[1], name) == 0)

char *gets(char *line);
int open_large(const char *name);

struct node {
    struct node *next;
};

static int runs;
static struct node *global_list;

static int holds(const char *name, const char *text) {
    char all[100] = "";
    FILE *file = fopen(name, "r");
    return file && fread(all, 1, 99, file) == strlen(text) && !fclose(file) && !strcmp(all, text);
}

static void fresh(void) {
    static int calls;
    EXPECT(errno == 0 && runs++ == 0 && calls++ == 0 && getchar() == '1');
    EXPECT(holds("own.txt", "one\ntwo\n") && holds("data/shared.txt", "shared\n"));
    EXPECT(fopen("new.txt", "r") == NULL && errno == ENOENT);
    fputs("left open", fopen("new.txt", "w"));
    fputs("more", fopen("data/shared.txt", "a"));
    remove("own.txt");
}

static void keyboard(void) {
    int number = 0;
    char line[20];
    char *whole = NULL;
    size_t room = 0;
    EXPECT(scanf("%d", &number) == 1 && number == 12);
    EXPECT(scanf("%d", &number) == 0 && getchar() == 'x' && ungetc('y', stdin) == 'y');
    fflush(stdin);
    EXPECT(fgets(line, 20, stdin) && !strcmp(line, "y\n"));
    EXPECT(gets(line) && !strcmp(line, "two words"));
    EXPECT(getline(&whole, &room, stdin) == 4 && !strcmp(whole, "last") && feof(stdin));
    EXPECT(getc(stdin) == EOF && scanf("%d", &number) == EOF && !fgets(line, 20, stdin));
    clearerr(stdin);
    EXPECT(!feof(stdin) && getchar() == EOF && !gets(line));
    free(whole);
}

static void unbuffered(void) {
    char line[20] = "";
    setbuf(stdin, NULL);
    setbuf(stdout, NULL);
    EXPECT(getchar() == '1' && read(0, line, 3) == 3 && !strcmp(line, "2 x"));
    printf("a");
    write(1, "b", 1);
    dprintf(1, "c\n");
    fprintf(stderr, "not compared\n");
    perror("nor this");
    EXPECT(fileno(stdin) == 0 && fileno(stderr) == 2);
}

static void wide(void) {
    int number = 0;
    wchar_t line[20];
    setlocale(LC_ALL, "C.UTF-8");
    EXPECT(wscanf(L"%d", &number) == 1 && number == 12 && getwchar() == L' ');
    EXPECT(fgetws(line, 20, stdin) && !wcscmp(line, L"x\n"));
    FILE *file = fopen("wide.txt", "w");
    EXPECT(fwprintf(file, L"%d%ls", 1, L"\xe9") == 2 && fputwc(L'!', file) == L'!');
    EXPECT(fclose(file) == 0 && holds("wide.txt", "1\xc3\xa9!") && (file = fopen("wide.txt", "r")));
    EXPECT(fgetwc(file) == L'1' && fgetwc(file) == 0xe9 && fgetws(line, 20, file) && line[0] == '!');
    EXPECT(fgetwc(file) == WEOF);
}

static void modes(void) {
    FILE *file = fopen("own.txt", "r+");
    EXPECT(fgetc(file) == 'o' && fseek(file, 0, SEEK_CUR) == 0 && fputc('N', file) == 'N');
    EXPECT(fseek(file, -2, SEEK_END) == 0 && ftell(file) == 6 && fgetc(file) == 'o');
    fclose(file);
    file = fopen("own.txt", "a+");
    EXPECT(fgetc(file) == 'o' && fseek(file, 0, SEEK_SET) == 0 && fputs("3\n", file) >= 0);
    EXPECT(ftell(file) == 10);
    rewind(file);
    EXPECT(fgetc(file) == 'o' && fclose(file) == 0 && holds("own.txt", "oNe\ntwo\n3\n"));
    file = fopen("./own.txt", "at");
    EXPECT(ftell(file) == 10 && fgetc(file) == EOF && ferror(file) && fclose(file) == 0);
    file = fopen("own.txt", "rw");
    EXPECT(fputc('x', file) == EOF && fseek(file, -1, SEEK_SET) == -1 && fclose(file) == 0);
    EXPECT(!fopen("own.txt", "wx") && errno == EEXIST && !fopen("own.txt", "z"));
    EXPECT(!fopen("none/new.txt", "w") && !fopen("", "w") && !fopen("data", "w"));
    file = fopen("own.txt", "wb+");
    EXPECT(fseek(file, 2, SEEK_SET) == 0 && fputc('x', file) && !fseek(file, 0, SEEK_SET));
    EXPECT(fgetc(file) == 0 && fgetc(file) == 0 && fgetc(file) == 'x' && fgetc(file) == EOF);
}

static void records(void) {
    int record[2] = {0};
    FILE *file = tmpfile();
    for (record[0] = 0; record[0] < 2000; record[0]++) {
        fwrite(record, sizeof record, 1, file);
    }
    rewind(file);
    for (int i = 0; i < 3; i++) {
        EXPECT(fread(record, sizeof record, 1, file) == 1 && record[0] == i);
        record[1] = 7;
        fseek(file, -(long)sizeof record, SEEK_CUR);
        fwrite(record, sizeof record, 1, file);
        fseek(file, 0, SEEK_CUR);
        EXPECT(ftell(file) == (i + 1) * (long)sizeof record);
    }
    rewind(file);
    EXPECT(fread(record, sizeof record, 1, file) == 1 && record[0] == 0 && record[1] == 7);

    unsigned char bytes[20];
    EXPECT(fread(bytes, 1, 20, fopen("data/picture.bin", "rb")) == 6);
    EXPECT(memcmp(bytes, "\xff\xfe\r\n\0\x1a", 6) == 0);
}

/* Reads, writes and seeks in a seeded order, and keeps a copy of what the file should hold. */
static void wanders(void) {
    static char copy[40000], part[20000];
    FILE *file = fopen("scratch", "w+");
    long size = 0, at = 0;
    unsigned long seed = 1;
    for (int step = 0; step < 300; step++) {
        seed = seed * 6364136223846793005 + 1442695040888963407;
        long count = (long)(seed >> 40) % (step % 9 ? 20 : 20000);
        long place = (seed >> 20 & 1) && at < 20000 ? at : (long)(seed >> 24) % 20000;
        long starts[] = {[SEEK_SET] = 0, [SEEK_CUR] = at, [SEEK_END] = size};
        int whence = (seed >> 33) % 3;
        EXPECT(fseek(file, place - starts[whence], whence) == 0);
        if (seed >> 63 && count > 0) {
            EXPECT(fwrite(memset(copy + place, step, count), 1, count, file) == (size_t)count);
            size = place + count > size ? place + count : size;
        } else {
            long left = size > place ? size - place : 0;
            long got = fread(part, 1, count, file);
            count = count < left ? count : left;
            EXPECT(got == count && memcmp(part, copy + place, count) == 0);
        }
        at = place + count;
        EXPECT(step % 4 || ftell(file) == at);
    }
    remove("scratch");
}

static void reopened(void) {
    char line[20];
    FILE *file = fopen("first.txt", "w");
    fputs("first", file);
    EXPECT(freopen("own.txt", "r", file) == file && fgets(line, 20, file) && line[0] == 'o');
    EXPECT(freopen("first.txt", "a", file) == file && fputs("!", file) >= 0);
    EXPECT(fclose(file) == 0 && holds("first.txt", "first!"));

    EXPECT(freopen("own.txt", "r", stdin) && scanf("%s", line) == 1 && line[0] == 'o');
    rewind(stdin);
    EXPECT(getchar() == 'o' && freopen("first.txt", "r", stdin) && getchar() == 'f');
    EXPECT(freopen("own.txt", "r", stdin) && read(0, line, 3) == 3 && line[0] == 'o');
    freopen("out.txt", "w", stdout);
    write(1, "in the", 6);
    printf(" file\n");
}

static void names(void) {
    struct stat status;
    EXPECT(rename("own.txt", "data/moved.txt") == 0 && access("own.txt", F_OK) == -1);
    EXPECT(stat("data/moved.txt", &status) == 0 && status.st_size == 8);
    EXPECT(holds("data/../data//./moved.txt", "one\ntwo\n"));
    FILE *file = fopen("data/moved.txt", "r");
    EXPECT(remove("data/moved.txt") == 0 && remove("data/moved.txt") == -1 && fgetc(file) == 'o');
    EXPECT(rename("none", "other") == -1 && errno == ENOENT);
    char first[] = "/tmp/draftXXXXXX", second[] = "/tmp/draftXXXXXX";
    EXPECT(mkstemp(first) >= 0 && mkstemp(second) >= 0 && !remove(first) && !remove(second));
    EXPECT(open_large("data/shared.txt"));
}

static void descriptors(void) {
    char line[20] = "";
    int file = open("own.txt", O_RDWR);
    EXPECT(lseek(file, 4, SEEK_SET) == 4 && write(file, "T", 1) == 1);
    EXPECT(read(file, line, 20) == 3 && read(file, line, 20) == 0);
    EXPECT(pwrite(file, "W", 1, 5) == 1 && pread(file, line, 2, 4) == 2 && line[1] == 'W');
    const char *mapped = mmap(NULL, 8, PROT_READ, MAP_SHARED, file, 0);
    EXPECT(mapped != MAP_FAILED && mapped[5] == 'W' && lseek(file, 0, SEEK_CUR) == 8);
    EXPECT(ftruncate(file, 5) == 0 && fsync(file) == 0 && holds("own.txt", "one\nT"));
    EXPECT(close(file) == 0 && close(file) == -1 && read(file, line, 1) == -1 && errno == EBADF);
}

/* Far more is written than the files ever hold. */
static void saves(void) {
    static char data[400000];
    for (int i = 0; i < 90; i++) {
        FILE *file = fopen(i % 2 ? "saved" : "draft", "w");
        fwrite(data, 1, sizeof data, file);
        fclose(file);
        rename("draft", "saved");
    }
    remove("saved");
    for (int i = 0; i < 300; i++) {
        sprintf(data, "draft%d", i);
        close(creat(data, 0644));
        remove(data);
    }
}

/* Each of these scanf calls returns 0, and moves on. */
static void skips(void) {
    FILE *file = tmpfile();
    fprintf(file, "%6000d", 0);
    rewind(file);
    for (int i = 0; i < 6000; i++) {
        fscanf(file, "%*c");
        putchar(' ');
    }
}

static void goodbye(void) {
    puts("goodbye");
}

static struct node *list_of_two(void) {
    struct node *first = malloc(sizeof *first);
    first->next = calloc(1, sizeof *first);
    return first;
}

int main(int argc, char *argv[]) {
    // BEGIN SOLUTION, stub: return 0;
    static const struct {
        const char *name;
        void (*show)(void);
    } HABITS[] = {{"fresh", fresh},       {"keyboard", keyboard}, {"unbuffered", unbuffered},
                  {"modes", modes},       {"records", records},   {"reopened", reopened},
                  {"names", names},       {"saves", saves},       {"descriptors", descriptors},
                  {"skips", skips},       {"wanders", wanders},   {"wide", wide}};
    for (size_t i = 0; i < sizeof HABITS / sizeof *HABITS; i++) {
        if (IS(HABITS[i].name)) {
            HABITS[i].show();
        }
    }
    struct node *own[20000];
    char *cursor = NULL;
    if (IS("keeps")) {
        global_list = list_of_two();
        own[0] = list_of_two();
        cursor = strdup("abc") + 1;
        if (argc > 2) {
            exit(0);
        }
    } else if (IS("arguments")) {
        EXPECT(argc == 4 && !argv[4] && !strcmp(argv[2], "") && !strcmp(argv[3], "a \"b\",\n"));
        argv[1] = argv[2] = NULL;
        *++argv[3] = 'x';
    } else if (IS("exit")) {
        atexit(goodbye);
        exit(256 + 3);
    } else if (IS("errx")) {
        atexit(goodbye);
        errx(3, "no good");
    } else if (IS("silent")) {
        puts("ok");
    }
    // END SOLUTION
}

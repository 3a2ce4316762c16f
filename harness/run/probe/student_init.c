/* Linked into every student's library, ahead of their own objects. */
void tttgrade_seal(void);
void tttgrade_absent_called(void);

/* The library's DT_INIT, which runs before any constructor. */
void tttgrade_start(void) {
    tttgrade_seal();
}

/* Stands for each function that is called and not defined, so that the rest can load. */
void tttgrade_absent(void) {
    tttgrade_absent_called();
}

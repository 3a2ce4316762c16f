/* Criterion loads libgit2, and the twenty libraries that it needs, for diffs that this suite never
 * asks for. It does so again for every test, which is most of what a test costs. So the judge is
 * linked with this library, under the same name. */

int git_libgit2_init(void) {
    return 0;
}

int git_libgit2_shutdown(void) {
    return 0;
}

int git_diff_buffers(void) {
    return -1;
}

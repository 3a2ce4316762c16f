long **triangle_new(int height);
void triangle_free(long **rows, int height);

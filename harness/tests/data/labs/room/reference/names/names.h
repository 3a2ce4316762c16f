int name_length(char *name);

# Prints a reference file without its solutions. What stands between "// BEGIN SOLUTION" and
# "// END SOLUTION" is dropped. Inside a function it becomes a TODO and the code after "stub:".

# The names of the parameters and variables in `head`, each cast to void so that no warning shows.
function unused_names(head,    count, parts, i, casts) {
    sub(/^[^(]*\(/, "", head)
    gsub(/\[[0-9]*\]/, "", head)
    count = split(head, parts, /[,;)]/)
    for (i = 1; i <= count; i++)
        if (match(parts[i], /[ *][A-Za-z_][A-Za-z0-9_]*$/))
            casts = casts "    (void)" substr(parts[i], RSTART + 1) ";\n"
    return casts
}

/^    \/\/ BEGIN SOLUTION/ {
    casts = unused_names(head)
    print "    /* TODO: replace the rest of this function with your code." \
        (casts ? " (void) only hushes a warning." : "") " */"
    printf "%s", casts
    if (sub(/.*stub: /, "    ")) print
    cutting = 1
}
/^\/\/ BEGIN SOLUTION/ { cutting = 1 }
cutting { cutting = !/\/\/ END SOLUTION/; next }
{ head = /^[A-Za-z]/ ? $0 : head $0; print }

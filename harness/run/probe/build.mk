# How the probes are linked. harness/build.mk includes this file.

# An older ASan crashes at start in a PIE where addresses have 32 random bits. The executable stack
# is for a student's pointer to a nested function: glibc 2.41 will not make one when it loads them.
PROBE_LINK += -no-pie -Wl,-z,execstack

# Valgrind would take time to load one more shared library, of which a probe needs one function.
PROBE_LINK := $(subst -lunistring,-l:libunistring.a,$(PROBE_LINK))

# How the judge is linked. harness/build.mk includes this file.

# empty_libgit2.c says why. Criterion before 2.4 needs no libgit2, and then any name will do.
LIBGIT2 := $(or $(shell objdump -p "$$($(CC) -print-file-name=libcriterion.so)" 2>/dev/null | \
	grep -o 'libgit2[.a-z0-9]*'),libgit2.so)

$(KIT)/$(LIBGIT2): harness/judge/empty_libgit2.c $(SETUP)
	$(CC) -O2 -shared -fPIC -nostdlib -Wl,-soname,$(LIBGIT2) $< -o $@

$(KIT)/judge: $(KIT)/$(LIBGIT2)
$(KIT)/judge: private LDFLAGS += -Wl,--no-as-needed,-rpath,'$$ORIGIN' $(KIT)/$(LIBGIT2)

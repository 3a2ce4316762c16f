# With this file, `make grade` and the other commands work in this folder too. `make help` lists them.
include ../../Makefile

# Builds the game into this folder. In a checkout, first build the library: cargo build -p maquette-capi
MAQUETTE_INCLUDE ?= $(firstword $(wildcard ../../../include) ../../../plugin-api/capi/include)
MAQUETTE_LIB ?= $(firstword $(wildcard ../../../lib) ../../../target/debug)
CFLAGS ?= -O2 -g -Wall -Wextra -Wpedantic

# `make STATIC=1` gives a program that needs no library beside it.
ifdef STATIC
LIBS = "$(MAQUETTE_LIB)/libmaquette_capi.a" -lpthread -ldl
else
LIBS = -L"$(MAQUETTE_LIB)" -lmaquette_capi -Wl,-rpath,"$(shell cd "$(MAQUETTE_LIB)" && pwd)"
endif

vault: $(wildcard *.c *.h)
	$(CC) -std=c11 -I"$(MAQUETTE_INCLUDE)" $(CFLAGS) -o $@ $(filter %.c,$^) $(LDFLAGS) $(LIBS) -lm

.PHONY: clean
clean:
	rm -f vault

# Builds the plugin into this folder, for `maquette --plugin-dir`.
MAQUETTE_INCLUDE ?= include
CFLAGS ?= -O2 -g -Wall -Wextra -Wpedantic

ifeq ($(OS),Windows_NT)
LIBRARY = maquette_plugin_patrol.dll
else ifeq ($(shell uname),Darwin)
LIBRARY = libmaquette_plugin_patrol.dylib
else
LIBRARY = libmaquette_plugin_patrol.so
endif

# A running editor reloads the library when it changes, so it takes its name only once it is whole.
$(LIBRARY): $(wildcard *.c *.h) $(MAQUETTE_INCLUDE)/maquette.h
	$(CC) -std=c11 -shared -fPIC -fvisibility=hidden -I$(MAQUETTE_INCLUDE) $(CFLAGS) -o $@.tmp $(filter %.c,$^) $(LDFLAGS)
	mv -f $@.tmp $@

.PHONY: clean
clean:
	rm -f $(LIBRARY) $(LIBRARY).tmp

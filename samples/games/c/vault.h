// What the game's three files share.

#ifndef VAULT_H
#define VAULT_H

#include <stdbool.h>

#include "maquette_game.h"

enum { MOST_CONTACTS = 32 };

typedef struct Vault {
    MqgGame *game;
    // The triggers that logic has been told the player is in.
    MqgId contacts[MOST_CONTACTS];
    size_t contact_count;
    bool was_using;
    // The last thing that logic said.
    char news[160];
} Vault;

// A mesh or a trigger as this game sees it: a box that is never turned.
typedef struct Box {
    MqgId id;
    bool is_trigger, is_solid;
    double centre[3], half[3];
} Box;

// player.c
MqgValue property(MqgGame *game, MqgId id, const char *name);
MqgState state_of(MqgGame *game);
bool box_of(MqgGame *game, MqgId id, Box *box);
void tell(MqgGame *game, MqgInputKind kind, MqgId object, MqgId other, const char *name);
void move_player(Vault *vault);

// terminal.c
bool open_terminal(void);
void close_terminal(void);
// Gives the seconds since the last.
double wait_a_frame(void);
// False if the player has quit.
bool read_keys(MqgGame *game);
void draw(const Vault *vault);

#endif

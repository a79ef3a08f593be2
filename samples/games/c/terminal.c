// Keys from a POSIX terminal, and the level drawn in it from above.

#define _POSIX_C_SOURCE 200809L

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "vault.h"

enum { COLUMNS = 78, ROWS = 19, CTRL_C = 3 };
// Cells in a metre. A cell is about twice as high as it is wide.
static const double ACROSS = 3.4, DOWN = 1.7;
// A terminal never says that a key has come up, so each press counts for this many seconds.
static const double HOLD = 0.13;

static struct termios usual;

bool open_terminal(void) {
    if (tcgetattr(STDIN_FILENO, &usual) != 0) return false;
    struct termios raw = usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    raw.c_cc[VMIN] = raw.c_cc[VTIME] = 0;
    if (tcsetattr(STDIN_FILENO, TCSANOW, &raw) != 0) return false;
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    fputs("\033[?1049h\033[?25l", stdout);
    return true;
}

void close_terminal(void) {
    fputs("\033[0m\033[?25h\033[?1049l", stdout);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double wait_a_frame(void) {
    static double last;
    nanosleep(&(struct timespec){.tv_nsec = 30 * 1000 * 1000}, NULL);
    double time = now(), seconds = last > 0 ? time - last : 0;
    last = time;
    return seconds;
}

bool read_keys(MqgGame *game) {
    static double held_until;
    static char held[2];
    const MqgId none = {0, 0};
    double time = now();
    // An arrow key comes as Escape, `[` and a letter from A to D.
    unsigned char typed[64];
    ssize_t count = read(STDIN_FILENO, typed, sizeof typed);
    int key = count > 0 ? toupper(typed[count - 1]) : 0;
    if (count >= 3 && typed[count - 3] == '\033') key = key >= 'A' && key <= 'D' ? "WSDA"[key - 'A'] : 0;
    if (key == 'Q' || key == CTRL_C) return false;
    if (!isalnum(key)) key = 0;
    if (key) held_until = time + HOLD;
    if (key ? key != held[0] : time > held_until) {
        if (held[0]) tell(game, MQG_INPUT_RELEASE, none, none, held);
        held[0] = (char)key;
        if (held[0]) tell(game, MQG_INPUT_PRESS, none, none, held);
    }
    return true;
}

// A box covers each cell whose middle is in it, and at least one.
static void paint(int colours[ROWS][COLUMNS], double tops[ROWS][COLUMNS], const Box *box, const double rgb[3]) {
    int colour = 16 + 36 * (int)lround(rgb[0] * 5) + 6 * (int)lround(rgb[1] * 5) + (int)lround(rgb[2] * 5);
    if (fabs(rgb[0] - rgb[2]) < 0.12 && fabs(rgb[0] - rgb[1]) < 0.12) colour = 232 + (int)lround(rgb[1] * 23);
    double top = box->centre[1] + box->half[1];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            bool covers = fabs(column - COLUMNS / 2 - box->centre[0] * ACROSS) <= fmax(box->half[0] * ACROSS, 0.5) &&
                          fabs(row - ROWS / 2 - box->centre[2] * DOWN) <= fmax(box->half[2] * DOWN, 0.5);
            if (covers && (!colours[row][column] || top > tops[row][column])) {
                colours[row][column] = colour;
                tops[row][column] = top;
            }
        }
    }
}

static void print_hud(MqgGame *game, MqgId id) {
    const char *text = property(game, id, "text").text, *gap = strstr(text, "{}");
    MqgValue bound = property(game, property(game, id, "source").object, property(game, id, "property").text);
    if (gap) printf("%.*s%g%s   ", (int)(gap - text), text, bound.numbers[0], gap + 2);
    else printf("%s   ", text);
}

void draw(const Vault *vault) {
    MqgGame *game = vault->game;
    int colours[ROWS][COLUMNS] = {{0}};
    double tops[ROWS][COLUMNS] = {{0}};
    const MqgId *ids;
    size_t count;
    if (mqg_objects(game, (MqgId){0, 0}, &ids, &count) != MQG_OK) return;
    fputs("\033[H", stdout);
    for (size_t at = 0; at < count; at++) {
        Box box;
        MqgObject object = {.size = sizeof object};
        if (box_of(game, ids[at], &box) && !box.is_trigger) {
            // What is overhead, such as a gate that has risen, would hide the way.
            if (box.centre[1] - box.half[1] >= 2) continue;
            MqgValue colour = property(game, ids[at], "colour");
            paint(colours, tops, &box, colour.numbers);
        } else if (mqg_object(game, ids[at], &object) == MQG_OK && !strcmp(object.type_id, "hud.text")) {
            if (property(game, ids[at], "visible").whole) print_hud(game, ids[at]);
        }
    }
    puts("WASD or arrows walk, E uses, Q quits\033[K");

    MqgObject player = {.size = sizeof player};
    mqg_object(game, state_of(game).player, &player);
    long player_column = lround(player.position[0] * ACROSS) + COLUMNS / 2;
    long player_row = lround(player.position[2] * DOWN) + ROWS / 2;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0, shown = -1; column < COLUMNS; column++) {
            if (colours[row][column] != shown) printf("\033[1;97;48;5;%dm", shown = colours[row][column]);
            putchar(row == player_row && column == player_column ? '@' : ' ');
        }
        puts("\033[0m");
    }
    printf("%s\033[K", vault->news);
    fflush(stdout);
}

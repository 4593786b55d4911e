// Calls a C function on each line of the input. It comes before the solution, whose headers it has.
#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char verify_words[3][32];
static int verify_count;
static bool verify_fits;

static bool verify_read(void) {
    char line[100];
    if (!fgets(line, sizeof line, stdin)) return false;
    verify_count = sscanf(line, "%31s %31s %31s", verify_words[0], verify_words[1], verify_words[2]);
    return true;
}

// The call's arguments are evaluated twice: first to see that they fit, with the function left out.
static char* verify_text(int i) {
    verify_fits &= isalpha(verify_words[i][0]) != 0;
    return verify_words[i];
}

static unsigned long long verify_number(int i) {
    verify_fits &= isdigit(verify_words[i][0]) != 0;
    return strtoull(verify_words[i], NULL, 0);
}

// What the compiler's __builtin_classify_type gives for a pointer.
#define VERIFY_POINTER 5

// A function that returns nothing is taken to have filled its array.
#define VERIFY_RESULT(call) \
    __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(call), void), ((call), &verify_out[0]), (call))

#define VERIFY_SERVE(name, taken, Element, function, ...)                                          \
    while (!strcmp(words[2], name) && verify_read()) {                                             \
        Element verify_out[4] = {0};                                                               \
        verify_fits = verify_count == taken;                                                       \
        (void)(0, ##__VA_ARGS__);                                                                  \
        if (verify_fits) {                                                                         \
            __auto_type result = VERIFY_RESULT(function(__VA_ARGS__));                             \
            enum { IS_LIST = __builtin_classify_type(result) == VERIFY_POINTER };                  \
            __auto_type list = __builtin_choose_expr(IS_LIST, result, &result);                    \
            printf("\n%s", words[1]);                                                              \
            for (int i = 0; i < (IS_LIST ? 4 : 1); i++) printf("%lld ", (long long)list[i]);       \
            printf("\n");                                                                          \
        } else {                                                                                   \
            printf("\n%serror: it takes other arguments\n", words[1]);                             \
        }                                                                                          \
        fflush(stdout);                                                                            \
    }

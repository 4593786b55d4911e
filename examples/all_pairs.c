/* Prints the CSV of `amazon vectors` through the C API. It compiles as C and as C++.
 *
 *   cargo rustc --release --lib --no-default-features --features capi --crate-type staticlib,cdylib
 *   cc -Iinclude examples/all_pairs.c target/release/libamazon_chess.a -o all_pairs
 */
#include <inttypes.h>
#include <stdio.h>

#include "amazon_chess.h"

enum { PAIRS = 64 * 63 };

int main(void) {
    static AmazonPair pairs[PAIRS];
    static AmazonCounts counts[PAIRS];
    static AmazonSets sets[PAIRS];

    size_t count = 0;
    for (uint8_t king = 0; king < 64; king++) {
        for (uint8_t amazon = 0; amazon < 64; amazon++) {
            AmazonPair pair = {king, amazon};
            if (king != amazon) pairs[count++] = pair;
        }
    }

    AmazonResult result = amazon_batch_counts(pairs, counts, count);
    if (result == AMAZON_OK) result = amazon_batch_classify(pairs, sets, count);
    if (result != AMAZON_OK) {
        fprintf(stderr, "%s\n", amazon_result_message(result));
        return 1;
    }

    puts("king,amazon,checkmate,check,stalemate,safe,checkmate_mask,check_mask,stalemate_mask,safe_mask");
    for (size_t i = 0; i < count; i++) {
        int king = pairs[i].king, amazon = pairs[i].amazon;
        printf("%c%d,%c%d,", 'a' + king % 8, 1 + king / 8, 'a' + amazon % 8, 1 + amazon / 8);
        printf("%d,%d,%d,%d,", counts[i].checkmate, counts[i].check, counts[i].stalemate, counts[i].safe);
        printf("0x%016" PRIx64 ",0x%016" PRIx64 ",", sets[i].checkmate, sets[i].check);
        printf("0x%016" PRIx64 ",0x%016" PRIx64 "\n", sets[i].stalemate, sets[i].safe);
    }
    return 0;
}

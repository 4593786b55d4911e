// A solution for examples/adapter.cpp to call. It leaves debug text unfinished, as real ones do.
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "amazon_chess.h"

std::vector<int> amazonCheckmate(std::string king, std::string amazon) {
    auto index = [](const std::string& square) { return square[0] - 'a' + 8 * (square[1] - '1'); };
    AmazonCounts counts;
    if (AmazonResult error = amazon_counts(index(king), index(amazon), &counts)) {
        throw std::invalid_argument(amazon_result_message(error));
    }
    std::cout << "thinking... ";
    return {counts.checkmate, counts.check, counts.stalemate, counts.safe};
}

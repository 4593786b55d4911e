// Connects a C++ solution to `amazon verify`. Link it with a file that defines amazonCheckmate:
//
//   c++ -O2 adapter.cpp solution.cpp -o solution && amazon verify -- ./solution
#include <exception>
#include <iostream>
#include <string>
#include <vector>

std::vector<int> amazonCheckmate(std::string king, std::string amazon);

int main() {
    for (std::string king, amazon; std::cin >> king >> amazon;) {
        std::string reply;
        try {
            for (int count : amazonCheckmate(king, amazon)) reply.append(" ").append(std::to_string(count));
        } catch (const std::exception& error) {
            reply = std::string(" error: ") + error.what();
        }
        // The first line break ends any debug text that the solution left unfinished.
        std::cout << '\n' << king << ' ' << amazon << reply << std::endl;
    }
}

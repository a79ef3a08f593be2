// Parses a .smesh file. No count is believed until the bytes that it promises are known to be there.

#include "studio_mesh.hpp"

#include <cmath>
#include <cstring>
#include <stdexcept>

namespace studio {
namespace {

constexpr std::uint32_t magic = 0x48534d53;  // "SMSH"
constexpr std::uint32_t version = 1;
constexpr std::size_t vertex_bytes = 32, triangle_bytes = 12, empty_part_bytes = 28;

class Cursor {
public:
    Cursor(const std::uint8_t *bytes, std::size_t size) : bytes_(bytes), size_(size) {}

    // Blames the field that was read last.
    [[noreturn]] void fail(const std::string &cause) const {
        throw std::runtime_error("byte " + std::to_string(field_) + ": " + cause);
    }

    std::uint32_t whole() {
        const std::uint8_t *at = take(4);
        return at[0] | at[1] << 8 | at[2] << 16 | std::uint32_t{at[3]} << 24;
    }

    float number() {
        const std::uint32_t bits = whole();
        float number;
        std::memcpy(&number, &bits, sizeof number);
        if (!std::isfinite(number)) fail("a number is not finite");
        return number;
    }

    // A count of things that each take at least `each` bytes.
    std::size_t count(const char *things, std::size_t each) {
        const std::size_t count = whole();
        if (count > (size_ - next_) / each) fail("the file is too short for " + std::to_string(count) + " " + things);
        return count;
    }

    std::string text() {
        const std::size_t length = count("bytes of text", 1);
        return std::string(reinterpret_cast<const char *>(take(length)), length);
    }

    void finish() {
        take(0);
        if (next_ != size_) fail("there is more after the last part");
    }

private:
    const std::uint8_t *take(std::size_t length) {
        field_ = next_;
        if (length > size_ - next_) fail("the file ends too soon");
        next_ += length;
        return bytes_ + field_;
    }

    const std::uint8_t *bytes_;
    std::size_t size_, field_ = 0, next_ = 0;
};

Part read_part(Cursor &cursor) {
    Part part;
    part.texture = cursor.text();
    for (float &channel : part.colour) channel = cursor.number();

    const std::size_t vertices = cursor.count("vertices", vertex_bytes);
    for (std::size_t vertex = 0; vertex < vertices; vertex++) {
        for (int i = 0; i < 3; i++) part.positions.push_back(cursor.number());
        for (int i = 0; i < 3; i++) part.normals.push_back(cursor.number());
        for (int i = 0; i < 2; i++) part.uvs.push_back(cursor.number());
    }

    part.indices.resize(3 * cursor.count("triangles", triangle_bytes));
    for (std::uint32_t &index : part.indices) {
        index = cursor.whole();
        if (index >= vertices) {
            cursor.fail("a triangle uses vertex " + std::to_string(index) + ", and its part has only " +
                        std::to_string(vertices));
        }
    }
    return part;
}

}  // namespace

std::vector<Part> parse(const std::uint8_t *bytes, std::size_t size) {
    Cursor cursor(bytes, size);
    if (cursor.whole() != magic) cursor.fail("this is not a studio mesh, which starts with SMSH");
    if (const std::uint32_t found = cursor.whole(); found != version) {
        cursor.fail("this is version " + std::to_string(found) + ", and the plugin reads " + std::to_string(version));
    }
    std::vector<Part> parts;
    for (std::size_t left = cursor.count("parts", empty_part_bytes); left > 0; left--) {
        parts.push_back(read_part(cursor));
    }
    cursor.finish();
    return parts;
}

}  // namespace studio

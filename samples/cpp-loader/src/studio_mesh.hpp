// Reads the studio's mesh format. It knows nothing of the editor, as a game's own reader would not.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace studio {

// Triangles with one texture.
struct Part {
    // Relative to the mesh's folder, or empty for none.
    std::string texture;
    // Linear RGBA, which multiplies the texture.
    std::array<float, 4> colour;
    std::vector<float> positions, normals, uvs;
    std::vector<std::uint32_t> indices;
};

// Throws std::runtime_error, whose text names the byte and the cause.
std::vector<Part> parse(const std::uint8_t *bytes, std::size_t size);

}  // namespace studio

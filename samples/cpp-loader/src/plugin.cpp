// Hands the studio's meshes to the editor, which draws, picks, counts and previews them from there.

#include <algorithm>
#include <exception>
#include <string>
#include <string_view>

#include "maquette.h"
#include "studio_mesh.hpp"

namespace {

// One of the editor's functions failed, and the context already holds the reason.
struct Refused {
    MqStatus status;
};

void require(MqStatus status) {
    if (status < 0) throw Refused{status};
}

// Every callback goes through this, since no exception may cross the ABI.
template <typename Body>
MqStatus guarded(MqContext *ctx, Body body) noexcept {
    try {
        body();
        return MQ_OK;
    } catch (const Refused &refused) {
        return refused.status;
    } catch (const std::exception &error) {
        return mq_fail(ctx, error.what());
    } catch (...) {
        mq_fail(ctx, "an unknown exception was thrown");
        return MQ_PANICKED;
    }
}

template <typename Struct>
Struct blank() {
    Struct zeroed{};
    zeroed.size = sizeof zeroed;
    return zeroed;
}

MqText lend(std::string_view text) { return {text.data(), text.size()}; }

// Where the file's own name starts in its absolute path.
std::size_t name_start(std::string_view path) { return path.find_last_of("/\\") + 1; }

void add_model(MqContext *ctx, std::string_view path, MqBytes bytes) {
    const MqLoaderTable *loader = mq_loader_table(ctx);
    std::uint32_t images = 0, materials = 0;
    for (const studio::Part &part : studio::parse(bytes.ptr, bytes.len)) {
        auto material = blank<MqMaterial>();
        std::copy(part.colour.begin(), part.colour.end(), material.base_colour);
        material.roughness = 0.8f;
        if (!part.texture.empty()) {
            // Given a path, the editor reads the image itself, and shares it between models.
            const std::string file = std::string(path.substr(0, name_start(path))) + part.texture;
            auto image = blank<MqImage>();
            image.path = lend(file);
            require(loader->add_image(ctx, &image));
            material.base_texture.image = ++images;
        }
        require(loader->add_material(ctx, &material));

        auto mesh = blank<MqMesh>();
        mesh.material = ++materials;
        mesh.vertex_count = part.positions.size() / 3;
        mesh.positions = part.positions.data();
        mesh.normals = part.normals.data();
        mesh.uvs = part.uvs.data();
        mesh.indices = part.indices.data();
        mesh.index_count = part.indices.size();
        require(loader->add_mesh(ctx, &mesh));
    }
}

// A scene of one object that shows the file, so that a mesh can also be opened by itself.
void add_scene(MqContext *ctx, std::string_view path, MqBytes bytes) {
    studio::parse(bytes.ptr, bytes.len);
    const std::string_view file = path.substr(name_start(path));
    // A name such as `old:crate.smesh` would be read as a scheme.
    const std::string asset = (file.find(':') == file.npos ? "" : "./") + std::string(file);
    MqEntry properties[2] = {};
    properties[0].name = lend("name");
    properties[0].value.kind = MQ_KIND_TEXT;
    properties[0].value.data.text = lend(file.substr(0, file.rfind('.')));
    properties[1].name = lend("mesh");
    properties[1].value.kind = MQ_KIND_ASSET;
    properties[1].value.data.text = lend(asset);

    auto record = blank<MqRecord>();
    record.version = 1;
    // The same file gets the same id each time, and different files get different ones.
    record.id = {std::hash<std::string_view>{}(file) | 1, 1};
    record.type_id = lend("core.mesh");
    record.order = lend("a0");
    record.properties = {properties, MQ_COUNT(properties)};
    require(mq_format_table(ctx)->add_records(ctx, &record, 1));
}

MqStatus start(MqContext *ctx) {
    static const MqText endings[] = {MQ_TEXT(".smesh")};
    auto loader = blank<MqLoader>();
    loader.id = lend("studio.mesh");
    loader.endings = MQ_TEXTS(endings);
    loader.load = [](void *, MqContext *ctx, MqText path, MqBytes bytes) {
        return guarded(ctx, [&] { add_model(ctx, {path.ptr, path.len}, bytes); });
    };
    auto format = blank<MqFormat>();
    format.id = lend("studio.mesh");
    format.label = lend("Studio mesh");
    format.endings = MQ_TEXTS(endings);
    format.read = [](void *, MqContext *ctx, MqText path, MqBytes bytes) {
        return guarded(ctx, [&] { add_scene(ctx, {path.ptr, path.len}, bytes); });
    };
    return guarded(ctx, [&] {
        require(mq_registry_table(ctx)->add_loader(ctx, &loader));
        require(mq_registry_table(ctx)->add_format(ctx, &format));
    });
}

}  // namespace

MQ_EXPORT const MqPlugin *maquette_plugin() {
    static const MqPlugin plugin = [] {
        auto plugin = blank<MqPlugin>();
        plugin.abi_version = MQ_ABI_VERSION;
        plugin.id = lend("studio.mesh");
        plugin.version = lend("1.0.0");
        plugin.start = start;
        return plugin;
    }();
    return &plugin;
}

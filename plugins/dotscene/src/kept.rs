//! The names that carry what only one side understands, so that it survives the way there and back.

/// How each property that the reader leaves for the writer starts.
pub const PREFIX: &str = "ogre_";
/// An entity's, light's or camera's name, where it is not its node's.
pub const NAME: &str = "ogre_name";
/// The name of the OGRE material that an entity wears.
pub const MATERIAL: &str = "ogre_material";
/// False for an entity or a light that OGRE hides.
pub const VISIBLE: &str = "ogre_visible";
/// False for an entity that casts none.
pub const SHADOWS: &str = "ogre_shadows";
/// The batch of static geometry that an entity is in.
pub const STATIC: &str = "ogre_static";
/// The instance manager that makes an entity.
pub const INSTANCED: &str = "ogre_instanced";
/// A camera's width over its height.
pub const ASPECT: &str = "ogre_aspect";
/// A light's constant, linear and quadratic attenuation.
pub const ATTENUATION: &str = "ogre_attenuation";
/// The `powerScale` that an intensity of 1 stands for.
pub const POWER: &str = "ogre_power";
/// Further elements of a node, as XML.
pub const IN_NODE: &str = "ogre_node_xml";
/// Further elements of an entity, a light or a camera.
pub const IN_ATTACHMENT: &str = "ogre_attached_xml";
/// Further elements of the environment.
pub const IN_ENVIRONMENT: &str = "ogre_environment_xml";
/// Further elements of the scene. Even when empty, it marks the object that holds the scene's user data.
pub const IN_SCENE: &str = "ogre_scene_xml";

/// User data: an object's id. It marks what Maquette wrote.
pub const OUR_ID: &str = "maquette.id";
/// User data: an object's type.
pub const OUR_TYPE: &str = "maquette.type";
/// User data: an object's name, where its node could not have it.
pub const OUR_NAME: &str = "maquette.name";
/// How the name of a mesh that Maquette wrote ends.
pub const OUR_MESH: &str = ".mq.mesh";

/// How far a light with no `lightAttenuation` reaches in OGRE.
pub const FARTHEST_LIGHT: f64 = 100_000.0;

//! What packaging needs to know of each machine.

use zxforge_model::Model;
use zxtape::Family;

/// The machines whose tapes a model shares.
pub fn family_of(model: Model) -> Family {
    match model {
        Model::Zx80 => Family::Zx80,
        Model::Zx81 | Model::Ts1000 => Family::Zx81,
        Model::Ts2068 | Model::Zx48 => Family::Spectrum,
    }
}

/// The model to assume for a family's tape, when nothing says which.
pub fn model_for(family: Family) -> Model {
    [Model::Zx80, Model::Zx81, Model::Zx48][family as usize]
}

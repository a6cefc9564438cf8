//! The step that the operators on games share: a new form, option by option.

use upstar_base::Stop;

use super::{Form, Player, Store, Value};

impl Store {
    /// The value of the form whose options are the images of the canonical options of `g`.
    pub(super) fn form_of_images(
        &mut self,
        g: Value,
        mut image: impl FnMut(&mut Self, Player, Value) -> Result<Value, Stop>,
    ) -> Result<Value, Stop> {
        let mut form = Form::default();
        for player in Player::BOTH {
            for option in self.options(g, player)? {
                self.step()?;
                let image = image(self, player, option)?;
                self.offer(&mut form, player, image)?;
            }
        }
        self.reduce(form)
    }
}

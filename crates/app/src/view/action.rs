//! What controls do. A front end hands an [`Action`] back without looking inside.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;

/// What a control does: a message for whoever made it.
///
/// The message's type is hidden, so that a view knows nothing of the screens. It is kept as a
/// [`std::any::Any`], which is like a sealed envelope: only code that names the right type can
/// open it.
#[derive(Clone)]
pub struct Action(Arc<dyn AnyMessage>);

impl Action {
    /// The message, if it is an `M`.
    pub(crate) fn read<M: Message>(&self) -> Option<M> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref().cloned()
    }
}

/// Showing the message would keep the `Debug` code of all that any message holds in the page.
impl Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Action")
    }
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

/// Marks a type as one that a control can carry.
pub trait Message: Any + PartialEq + Clone + Send + Sync {}

impl<M: Message> From<M> for Action {
    fn from(message: M) -> Self {
        Self(Arc::new(message))
    }
}

/// What can be done with a message whose type is not known. Views are compared to see whether
/// they need drawing, and `Any` alone cannot be compared.
trait AnyMessage: Any + Send + Sync {
    fn equals(&self, other: &Action) -> bool;
}

impl<M: Message> AnyMessage for M {
    fn equals(&self, other: &Action) -> bool {
        other.read::<M>().as_ref() == Some(self)
    }
}

/// Makes the action for a slider's new number, or for a text box's new text.
#[derive(Clone)]
pub struct Edit<T>(Arc<dyn Fn(T) -> Action + Send + Sync>);

impl<T> Edit<T> {
    pub(crate) fn new<A: Into<Action>>(make: impl Fn(T) -> A + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |value| make(value).into()))
    }

    /// What to send in a [`HostEvent::Change`](crate::HostEvent::Change).
    pub fn action(&self, value: T) -> Action {
        (self.0)(value)
    }
}

/// Functions cannot be compared, so two edits are equal if they do the same with one value.
impl<T: Default> PartialEq for Edit<T> {
    fn eq(&self, other: &Self) -> bool {
        self.action(T::default()) == other.action(T::default())
    }
}

impl<T> Debug for Edit<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Edit")
    }
}

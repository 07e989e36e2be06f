//! Hands parsed TOML to serde, ignoring the letter case of keys and names, with errors in a
//! player's words.
//!
//! The toml crate's own deserializer does neither, and would be a fifth of the browser's download.

use std::fmt;
use std::ops::Range;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, EnumAccess, Error as _, Expected, MapAccess,
    SeqAccess, Unexpected, VariantAccess, Visitor,
};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// What is wrong, and at which byte of the text.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.0.1)]
pub(super) struct Fault(pub Box<(Option<usize>, String)>);

/// A value, after the first and last bytes of its text.
#[derive(serde::Deserialize)]
pub(super) struct Located<T>(pub usize, pub usize, pub T);

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let table = DeTable::parse(text).map_err(|error| {
        Fault(Box::new((error.span().map(|span| span.start), error.message().into())))
    })?;
    T::deserialize(&Node { span: 0..0, value: Value::Table(table.get_ref()) })
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(Box::new((None, cause.to_string())))
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        // Serde names a Rust type, which means nothing to a player.
        let expected = expected.to_string();
        let words = match expected.as_str() {
            "i8" => "a whole number from -128 to 127",
            "i64" => "a whole number",
            "u8" => "a whole number from 0 to 255",
            "u16" => "a whole number from 0 to 65535",
            "u32" => "a whole number from 0 to 4294967295",
            "a boolean" => "true or false",
            "a string" => "text in quotes",
            "a sequence" => "a list",
            other if other.starts_with("struct ") => "a table",
            other if other.starts_with("enum ") => "one name, in quotes or as a table's only key",
            other => other,
        };
        Self::custom(format_args!("expected {words}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}

#[derive(Clone, Copy)]
enum Value<'a> {
    Text(&'a str),
    Whole(i64),
    Switch(bool),
    List(&'a [Spanned<DeValue<'a>>]),
    Table(&'a DeTable<'a>),
    /// A fraction or a date. No rule takes one.
    Other,
}

#[derive(Clone)]
struct Node<'a> {
    span: Range<usize>,
    value: Value<'a>,
}

impl<'a> Node<'a> {
    fn of(item: &'a Spanned<DeValue>) -> Self {
        let value = match item.get_ref() {
            DeValue::String(text) => Value::Text(text),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or(Value::Other, Value::Whole),
            DeValue::Boolean(on) => Value::Switch(*on),
            DeValue::Array(items) => Value::List(items),
            DeValue::Table(table) => Value::Table(table),
            _ => Value::Other,
        };
        Self { span: item.span(), value }
    }

    /// A list's items, or a table's keys and values in turn.
    fn parts(&self) -> Parts<'a> {
        let mut parts = Vec::new();
        match self.value {
            Value::List(items) => parts.extend(items.iter().map(Self::of)),
            Value::Table(table) => {
                for (key, value) in table {
                    parts.push(Self { span: key.span(), value: Value::Text(key.get_ref()) });
                    parts.push(Self::of(value));
                }
            }
            _ => parts.push(self.clone()),
        }
        Parts(parts.into_iter())
    }

    /// Reads this node, and blames it for a fault that has no closer place.
    fn give<'de, S: DeserializeSeed<'de>>(&self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self).map_err(|mut fault| {
            fault.0.0.get_or_insert(self.span.start);
            fault
        })
    }
}

fn refuse(expected: &dyn Expected) -> Fault {
    Fault::invalid_type(Unexpected::Unit, expected)
}

/// Implements methods that accept one kind of value, so that a visitor's others are never built.
macro_rules! accept {
    ($node:ident, $visitor:ident: $($method:ident($($more:ty),*) $kind:pat => $visit:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $more,)* $visitor: V) -> Result<V::Value, Fault> {
            let $node = self;
            if let $kind = $node.value { $visit } else { Err(refuse(&$visitor)) }
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de> de::Deserializer<'de> for &Node<'_> {
    type Error = Fault;

    accept! { node, visitor:
        deserialize_any() Value::Whole(number) => visitor.visit_i64(number);
        deserialize_bool() Value::Switch(on) => visitor.visit_bool(on);
        deserialize_char() Value::Text(text) => visitor.visit_str(text);
        deserialize_string() Value::Text(text) => visitor.visit_str(text);
        deserialize_identifier() Value::Text(name) => visitor.visit_str(&name.to_ascii_lowercase());
        deserialize_seq() Value::List(_) => visitor.visit_seq(node.parts());
        deserialize_map() Value::Table(_) => visitor.visit_map(node.parts());
        deserialize_struct(&'static str, Names) Value::Table(_) => visitor.visit_map(node.parts());
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.value {
            Value::List(items) if items.len() == length => visitor.visit_seq(self.parts()),
            _ => Err(Fault::custom(format_args!("expected a list of {length} numbers"))),
        }
    }

    /// [`Located`] is the only tuple struct in a rules file.
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let byte = |at: usize| Node { value: Value::Whole(at as i64), ..self.clone() };
        let parts = vec![byte(self.span.start), byte(self.span.end), self.clone()];
        visitor.visit_seq(Parts(parts.into_iter()))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.value {
            Value::Table(table) if table.len() != 1 => Err(refuse(&visitor)),
            Value::Table(_) | Value::Text(_) => visitor.visit_enum(self.parts()),
            _ => Err(refuse(&visitor)),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 str bytes byte_buf unit unit_struct newtype_struct
        ignored_any
    }
}

struct Parts<'a>(std::vec::IntoIter<Node<'a>>);

impl<'de> SeqAccess<'de> for Parts<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.0.next().map(|node| node.give(seed)).transpose()
    }
}

impl<'de> MapAccess<'de> for Parts<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.0.next().ok_or_else(|| Fault::custom("this name needs a table of its own"))?.give(seed)
    }
}

impl<'de> EnumAccess<'de> for Parts<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((self.next_value_seed(seed)?, self))
    }
}

impl<'de> VariantAccess<'de> for Parts<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        if self.0.len() == 0 { Ok(()) } else { Err(refuse(&"this name alone, in quotes")) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<S::Value, Fault> {
        self.next_value_seed(seed)
    }

    // A rules file's variants hold one value or none.
    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        Err(refuse(&visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: Names, visitor: V) -> Result<V::Value, Fault> {
        Err(refuse(&visitor))
    }
}

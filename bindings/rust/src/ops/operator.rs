/// Expands one entry of `generated.rs` into an operator's builder, `Inst` and function.
macro_rules! operator {
    (
        $(#[$summary:meta])*
        $Builder:ident $Inst:ident $function:ident
        $(input $input:ident $input_index:literal $input_doc:literal)*
        $(optional_input $optional:ident $optional_index:literal $optional_doc:literal)*
        $(variadic_input $inputs:ident $inputs_index:literal $inputs_doc:literal)?
        $(output $output:ident $output_index:literal $output_doc:literal)*
        $(variadic_output $outputs:ident $outputs_index:literal $outputs_doc:literal)?
        $(required_attribute $required:ident: $Required:ty = $required_key:literal $required_doc:literal)*
        $(attribute $attribute:ident: $Attribute:ty = $attribute_key:literal $attribute_doc:literal)*
    ) => {
        $(#[$summary])*
        #[derive(Clone, Debug, Default)]
        #[allow(clippy::upper_case_acronyms)]
        pub struct $Builder(super::draft::Draft);

        #[allow(clippy::too_many_arguments, clippy::wrong_self_convention)]
        impl $Builder {
            /// A builder with nothing set.
            pub fn new() -> Self {
                Self::default()
            }

            $(
                #[doc = $optional_doc]
                #[must_use]
                pub fn $optional(self, value: impl Into<$crate::Operand>) -> Self {
                    Self(self.0.input($optional_index, value))
                }
            )*

            $(
                #[doc = $required_doc]
                #[must_use]
                pub fn $required(self, value: impl Into<$Required>) -> Self {
                    Self(self.0.attribute($required_key, value.into()))
                }
            )*

            $(
                #[doc = $attribute_doc]
                #[must_use]
                pub fn $attribute(self, value: impl Into<$Attribute>) -> Self {
                    Self(self.0.attribute($attribute_key, value.into()))
                }
            )*

            /// Makes the operation wait for another.
            #[must_use]
            pub fn add_control_input(self, operation: $crate::Operation) -> Self {
                Self(self.0.control_input(operation))
            }

            /// Adds the operation. The builder can be used again.
            pub fn build(
                &self,
                $($input: impl Into<$crate::Operand>,)*
                $($inputs: impl IntoIterator<Item: Into<$crate::Operand>>,)?
                scope: &mut $crate::Scope,
            ) -> $crate::Result<$crate::Operation> {
                let draft = self.0.clone()$(.input($input_index, $input))*$(.inputs($inputs_index, $inputs))?;
                draft.add(stringify!($Builder), scope)
            }

            /// Adds the operation, and gives its inputs and outputs by name.
            pub fn build_instance(
                &self,
                $($input: $crate::Output,)*
                $($inputs: impl IntoIterator<Item = $crate::Output>,)?
                scope: &mut $crate::Scope,
            ) -> $crate::Result<$Inst> {
                Ok($Inst { op: self.build($($input,)* $($inputs,)? scope)? })
            }
        }

        $(#[$summary])*
        ///
        #[doc = concat!("Short for [`", stringify!($Builder), "::build`] with the defaults.")]
        #[allow(clippy::too_many_arguments)]
        pub fn $function(
            $($input: impl Into<$crate::Operand>,)*
            $($inputs: impl IntoIterator<Item: Into<$crate::Operand>>,)?
            $($required: impl Into<$Required>,)*
            scope: &mut $crate::Scope,
        ) -> $crate::Result<$crate::Operation> {
            $Builder::new()$(.$required($required))*.build($($input,)* $($inputs,)? scope)
        }

        #[doc = concat!("An operation of type [`", stringify!($Builder), "`], with its inputs and outputs by name.")]
        #[derive(Clone, Debug)]
        pub struct $Inst {
            /// The operation.
            pub op: $crate::Operation,
        }

        impl $Inst {
            $(
                #[doc = $output_doc]
                pub fn $output(&self) -> $crate::Output {
                    self.op.output($output_index)
                }
            )*

            $(
                #[doc = $outputs_doc]
                pub fn $outputs(&self) -> Vec<$crate::Output> {
                    ($outputs_index..self.op.num_outputs()).map(|index| self.op.output(index)).collect()
                }
            )?

            $(
                #[doc = $input_doc]
                pub fn $input(&self) -> $crate::Input<'_> {
                    $crate::Input { operation: &self.op, index: $input_index }
                }
            )*

            $(
                #[doc = $optional_doc]
                pub fn $optional(&self) -> Option<$crate::Input<'_>> {
                    let input = $crate::Input { operation: &self.op, index: $optional_index };
                    matches!(input.source(), Ok(Some(_))).then_some(input)
                }
            )*

            $(
                #[doc = $inputs_doc]
                pub fn $inputs(&self) -> Vec<$crate::Input<'_>> {
                    self.op.inputs().filter(|input| input.index >= $inputs_index).collect()
                }
            )?
        }

        impl From<$Inst> for $crate::Operation {
            fn from(instance: $Inst) -> Self {
                instance.op
            }
        }

        /// The first output.
        impl From<$Inst> for $crate::Output {
            fn from(instance: $Inst) -> Self {
                instance.op.into()
            }
        }

        /// The first output.
        impl From<&$Inst> for $crate::Output {
            fn from(instance: &$Inst) -> Self {
                instance.op.output(0)
            }
        }
    };
}

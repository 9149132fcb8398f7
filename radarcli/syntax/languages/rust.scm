(function_item name: (identifier) @name) @function
(function_signature_item name: (identifier) @name) @function
[(closure_expression) (async_block)] @lambda

(impl_item type: (_) @name) @class
(impl_item trait: (_) @base) @exempt.trait_member
(trait_item name: (_) @name) @class @exempt.trait_member
(trait_item bounds: (trait_bounds [(type_identifier) (scoped_type_identifier) (generic_type)] @base))
(mod_item name: (_) @name) @module
(foreign_mod_item) @module @exempt.foreign_function

[(line_comment !inner) (block_comment !inner)] @comment
(attribute_item) @decorator

(macro_invocation macro: (identifier) @_panic (#any-of? @_panic "panic" "todo" "unimplemented" "unreachable")) @raise

(function_item (function_modifiers (extern_modifier) @exempt.foreign_function))

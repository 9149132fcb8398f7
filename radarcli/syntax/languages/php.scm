(function_definition name: (name) @name) @function
(method_declaration name: (name) @name) @function
[(anonymous_function) (arrow_function)] @lambda

(class_declaration name: (name) @name) @class
(trait_declaration name: (name) @name) @class
(enum_declaration name: (name) @name) @class
(interface_declaration name: (name) @name) @class @exempt.interface_member
(anonymous_class) @class @exempt.anonymous_class_member
(base_clause [(name) (qualified_name)] @base)
(class_interface_clause [(name) (qualified_name)] @base)
(use_declaration [(name) (qualified_name)] @base)

(comment) @comment
(attribute) @decorator

(return_statement) @return
(throw_expression) @raise
(yield_expression) @yield

(scoped_call_expression scope: (relative_scope) @_parent name: (name) @super (#eq? @_parent "parent"))
(method_declaration (abstract_modifier) @exempt.abstract_member)

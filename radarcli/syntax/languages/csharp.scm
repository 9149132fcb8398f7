(method_declaration name: (identifier) @name) @function
(local_function_statement name: (identifier) @name) @function
(constructor_declaration name: (identifier) @name) @function @exempt.constructor
(destructor_declaration name: (identifier) @name) @function @exempt.destructor
(operator_declaration "operator" @name) @function @exempt.operator
(conversion_operator_declaration "operator" @name) @function @exempt.operator
[(lambda_expression) (anonymous_method_expression)] @lambda

(class_declaration name: (identifier) @name) @class
(struct_declaration name: (identifier) @name) @class
(record_declaration name: (identifier) @name) @class
(interface_declaration name: (identifier) @name) @class @exempt.interface_member
(base_list [(identifier) (generic_name) (qualified_name) (primary_constructor_base_type)] @base)

[(comment) (documentation_comment)] @comment
(attribute) @decorator

(return_statement) @return
[(throw_statement) (throw_expression)] @raise
(yield_statement) @yield

(member_access_expression expression: "base" name: (_) @super)
(method_declaration (explicit_interface_specifier) @exempt.interface_member)
((modifier) @exempt.override (#eq? @exempt.override "override"))
((modifier) @exempt.foreign_function (#eq? @exempt.foreign_function "extern"))
(method_declaration (modifier) @exempt.abstract_member (#eq? @exempt.abstract_member "abstract"))
(method_declaration (modifier) @exempt.declaration (#eq? @exempt.declaration "partial"))

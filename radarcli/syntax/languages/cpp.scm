(field_declaration "virtual" default_value: (number_literal)) @function @exempt.abstract_member
(function_definition (pure_virtual_clause)) @function @exempt.abstract_member
(lambda_expression) @lambda

(class_specifier name: (_) @name body: (_)) @class
(struct_specifier name: (_) @name body: (_)) @class
(union_specifier name: (_) @name body: (_)) @class
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)

(attribute) @decorator
(template_declaration "template" @prefix (template_parameter_list) @prefix)

(throw_statement) @raise
(co_yield_statement) @yield

(linkage_specification body: (function_definition) @exempt.foreign_function)

(public_field_definition
  name: [(property_identifier) (private_property_identifier)] @name
  value: [(arrow_function) (function_expression) (generator_function)] @function) @definition
(function_signature name: (identifier) @name) @function @exempt.declaration
(class_body (method_signature name: (property_identifier) @name) @function @exempt.declaration)
(method_signature name: (property_identifier) @name) @function @exempt.interface_member
(abstract_method_signature name: (property_identifier) @name) @function @exempt.abstract_member

(abstract_class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @class
(type_alias_declaration name: (_) @name) @class
(internal_module name: (_) @name) @module
(extends_clause value: (_) @base)
(implements_clause (_) @base)
(extends_type_clause type: (_) @base)

(method_definition (override_modifier) @exempt.override)
(public_field_definition (override_modifier) value: [(arrow_function) (function_expression)] @exempt.override)

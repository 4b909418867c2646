- id: heat-template-unparsable
  role: cause
  category: invalid-config
  match: 'Error parsing template|template is not a JSON object or YAML mapping|Template not in valid format|Environment not in valid format|The environment is not a valid YAML mapping'
  title: The template or environment is not valid YAML
  why: The file could not be parsed, usually from wrong indentation, a tab or an unclosed quote. A URL may have returned an HTML page.
  check:
    - openstack orchestration template validate -t {template}
  fix:
    - Correct the file at the line and column in the message.
  upstream: openstack/heat heat/common/template_format.py
  examples:
    match:
      - 'Error parsing template: while scanning a simple key'
    no_match:
      - 'Parsing template web.yaml'

- id: heat-template-version-invalid
  role: cause
  category: invalid-config
  match: 'The template version is invalid|Template format version not found|Ambiguous versions \('
  title: This Heat does not accept the template's version
  why: heat_template_version is missing, misspelt or newer than this release.
  check:
    - openstack orchestration template version list
  fix:
    - Set heat_template_version to a version from that list.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'The template version is invalid: "heat_template_version: 2031-01-01".'
    no_match:
      - 'heat_template_version: 2018-08-31'

- id: heat-template-structure-invalid
  role: cause
  category: invalid-config
  match: 'The template section is invalid|is not a valid keyword inside a|Invalid key \S+ for parameter|Missing parameter type for parameter|environment has wrong section|environment has empty section|Each Resource must contain a Type key|Resources must contain Resource|Resource \S+ is missing \\?"type|Invalid merge strategy|Conflicting merge strategy'
  title: A key in the template does not belong where it stands
  why: Heat found a key that does not belong at that level, or missed one that does. Either the indentation is wrong, or the key came with a later heat_template_version than the template declares.
  check:
    - openstack orchestration template validate -t {template}
    - openstack orchestration template version list
  fix:
    - Correct or move the key that the message names.
    - 'If it is in its right place, declare a later heat_template_version: conditions, for example, need 2016-10-14.'
  upstream: openstack/heat heat/engine/hot/template.py
  examples:
    match:
      - '"flavor" is not a valid keyword inside a resource definition'
      - 'The template section is invalid: resource'
    no_match:
      - 'The template is valid'

- id: heat-template-fetch-failed
  role: cause
  category: missing-resource
  match: 'Could not fetch remote template|Failed to retrieve template|Could not fetch contents for|No content found in the \\?"files\\?" section|Invalid URL scheme|error loading the definition of the global resource type'
  title: A template or file that the stack refers to could not be read
  why: The path or URL does not lead to the file, or the client did not send the file with the request.
  check:
    - openstack orchestration template validate -t {template} -e {environment}
  fix:
    - Correct the path or URL.
    - Send the request with a current openstack client, which uploads local and nested files along with the template.
  generic: true
  upstream: openstack/heat heat/common/urlfetch.py
  examples:
    match:
      - 'Could not fetch remote template "lib/web.yaml": Invalid URL scheme'
      - 'Failed to retrieve template: 404 Client Error'
    no_match:
      - 'Fetching data from http://192.0.2.7/web.yaml'

- id: heat-parameter-missing
  role: cause
  category: invalid-config
  match: 'The Parameter \((?<name>[^\s"''\\,;()]*[^\s"''\\,;().:])\) was not provided'
  title: The parameter {name} has no value
  why: The template gives it no default, and the request did not set it.
  check:
    - openstack orchestration template validate -t {template}
  fix:
    - Pass it with `--parameter {name}=VALUE` or in an environment file.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'The Parameter (db_name) was not provided.'
    no_match:
      - 'The Parameter (db_name) was not defined in template.'

- id: heat-parameter-unknown
  role: cause
  category: invalid-config
  match: 'The Parameter \((?<name>[^\s"''\\,;()]*[^\s"''\\,;().:])\) was not defined in template'
  title: The template has no parameter {name}
  why: The request sets a parameter that the template does not declare, often after a rename or with templates from another release.
  check:
    - openstack orchestration template validate -t {template}
  fix:
    - Remove {name} from the request, or declare it in the template.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'The Parameter (db_name) was not defined in template.'
    no_match:
      - 'The Parameter (db_name) was not provided.'

- id: heat-parameter-immutable
  role: cause
  category: invalid-config
  match: 'parameters are immutable and may not be updated|Update to properties .{0,200}?of \S+ \(|(?:replace|update) is restricted for resource'
  title: The update changes something that may not change
  why: The template or resource type marks this value as fixed after creation, or the environment forbids the action.
  check:
    - openstack stack show {stack_id} -c parameters
  fix:
    - Keep the old value, or make a second stack with the new one and move over to it.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'The following parameters are immutable and may not be updated: zone'
    no_match:
      - 'The following parameters were updated: zone'

- id: heat-property-unknown
  role: cause
  category: invalid-config
  match: 'Unknown Property(?: (?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]))?'
  title: The resource has no property[[ {name}]]
  why: The name is misspelt, is indented to the wrong level, or belongs to another release. A nested template's properties are its parameters.
  check:
    - openstack orchestration resource type show TYPE
  fix:
    - Correct or remove the property.
  upstream: openstack/heat heat/engine/properties.py
  examples:
    match:
      - 'Property error: resources.web.properties: Unknown Property flavour'
    no_match:
      - 'Known property flavor'

- id: heat-property-missing
  role: cause
  category: invalid-config
  match: 'Property (?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]) not assigned|At least one of the following properties must be specified|Neither image nor bootable volume is specified|cannot be specified without'
  title: A required property[[ ({name})]] is not set
  why: The resource, or the nested template behind it, needs a value that the template does not give.
  check:
    - openstack orchestration resource type show TYPE
  fix:
    - Set the property that the message names.
  upstream: openstack/heat heat/engine/properties.py
  examples:
    match:
      - 'Property error: resources.web.properties: Property flavor not assigned'
    no_match:
      - 'Property flavor assigned'

- id: heat-properties-conflict
  role: cause
  category: invalid-config
  match: 'Cannot define the following properties at the same time|property should only be specified for'
  title: Two properties exclude each other
  why: The resource accepts only one of them. Security groups, for example, go on the port when a server names a port.
  check:
    - openstack orchestration resource type show TYPE
  fix:
    - Remove one of the properties that the message names.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'Cannot define the following properties at the same time: security_groups, networks/port.'
    no_match:
      - 'Defined 4 properties'

- id: heat-value-wrong-type
  role: cause
  category: invalid-config
  match: 'is not a (?:list|map|valid boolean)\b|is not an integer|Value must be a (?:string|comma-delimited list)|Value must be valid JSON'
  title: A value has the wrong type
  why: A property or parameter got a string where a list, map, number or boolean is needed, or the reverse.
  check:
    - openstack orchestration template validate --show-nested -t {template}
  fix:
    - Give the value the type that the message names.
  upstream: openstack/heat heat/engine/properties.py
  examples:
    match:
      - 'resources.web.properties.networks: "lan" is not a list'
    no_match:
      - 'networks is a list'

- id: heat-constraint-failed
  role: cause
  category: invalid-config
  match: 'is not an allowed value|is out of range \(min|does not match pattern|is not a multiple of \d'
  title: A value breaks a constraint
  why: The template or the resource type limits the values, length or form of this parameter.
  check:
    - openstack orchestration template validate -t {template}
  fix:
    - Pass a value that meets the constraint in the message.
  upstream: openstack/heat heat/engine/constraints.py
  examples:
    match:
      - 'Parameter ''size'' is invalid: 90 is out of range (min: 1, max: 50)'
      - '"xl" is not an allowed value [s, m]'
    no_match:
      - '"m" is an allowed value'

- id: heat-parameter-invalid
  role: cause
  category: invalid-config
  match: 'Parameter [\\"'']*(?<name>[\w-]+)[\\"'']* is invalid|Error validating value(?!.{0,400}(?:HTTP 500|timed out|Unexpected API Error))|Invalid default \S+ \('
  title: Heat refused the value[[ of {name}]]
  why: The value has the wrong form, or the service that Heat asked about it does not know it.
  check:
    - openstack orchestration template validate -t {template}
  fix:
    - Correct the value as the rest of the message says.
  generic: true
  upstream: openstack/heat heat/engine/parameters.py
  examples:
    match:
      - 'Parameter ''db_name'' is invalid: must begin with a letter'
    no_match:
      - 'Parameter ''db_name'' is valid'

- id: heat-reference-invalid
  role: cause
  category: invalid-config
  match: 'The specified reference [\\"'']*(?<name>[^\s"''\\,;()]*[^\s"''\\,;().:])[\\"'']* \(in .{0,200}?is incorrect|The Referenced Attribute \((?<name>[^)]{1,200})\) is incorrect'
  title: 'The template refers to something that is not there[[: {name}]]'
  why: get_resource, get_attr or depends_on names a resource or attribute that does not exist. For a nested stack, attributes are its outputs.
  check:
    - openstack orchestration template validate --show-nested -t {template}
  fix:
    - Correct the name, or add the resource or output.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'The specified reference "lan" (in web.Properties.network) is incorrect.'
      - 'The Referenced Attribute (web ip) is incorrect.'
    no_match:
      - 'The reference "lan" was resolved'

- id: heat-function-invalid
  role: cause
  category: invalid-config
  match: 'Arguments? to \S+ must be|Incorrect arguments to|Items to join must be strings|params must be strings|parameters must be a mapping|Invalid condition \\?"|Circular definition for condition|The function \S+ is (?:not supported in this version|invalid in this context)|Incorrect index to'
  title: A template function is used wrongly
  why: A function such as str_replace, list_join or get_attr got arguments of the wrong shape, or is not in this template version.
  check:
    - openstack orchestration template function list VERSION
  fix:
    - Correct the function call at the path in the message.
  upstream: openstack/heat heat/engine/hot/functions.py
  examples:
    match:
      - 'Items to join must be strings not 4'
      - 'Arguments to "get_attr" must be of the form [resource_name, attribute]'
    no_match:
      - 'Resolving arguments of get_attr'

- id: heat-yaql-limit
  role: cause
  category: quota
  match: 'Collection length exceeds \d+ elements|Expression consumed too much memory'
  title: A yaql expression went over Heat's limits
  why: Heat bounds the size of the data that one expression handles; large deployments pass the defaults.
  check:
    - 'grep -A8 -F ''[yaql]'' {conf:heat-engine}  # on the controller'
  fix:
    - Raise `limit_iterators` or `memory_quota` under `[yaql]` in {settings:heat-engine}.
  upstream: openstack/yaql yaql/language/exceptions.py
  examples:
    match:
      - 'Collection length exceeds 200 elements'
    no_match:
      - 'Collection length is 20'

- id: heat-circular-dependency
  role: cause
  category: invalid-config
  match: 'Circular Dependency Found'
  title: Resources depend on each other in a circle
  why: Heat cannot order resources that each need the other, through depends_on, get_resource or get_attr.
  check:
    - openstack orchestration template validate -t {template}
  fix:
    - Break the circle, for example by making a port or a rule a resource of its own.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'Circular Dependency Found: {Server "a": {Server "b"}, Server "b": {Server "a"}}'
    no_match:
      - 'No dependency found'

- id: heat-resource-type-unknown
  role: cause
  category: invalid-config
  match: 'Unknown resource Type(?:\s*:\s*(?<type>\w[\w:./-]*))?|The Resource Type \((?<type>[^)]{1,200})\) could not be found'
  title: Heat does not know the resource type[[ {type}]]
  why: The type is misspelt, is not in this release, or needs a resource_registry entry from an environment file that was not passed.
  check:
    - openstack orchestration resource type list
  fix:
    - Correct the type, or pass the environment file whose resource_registry maps it, with `-e FILE`.
  upstream: openstack/heat heat/engine/environment.py
  examples:
    match:
      - 'The Resource Type (My::Web) could not be found.'
      - 'Unknown resource Type : OS::Nova::Sever'
    no_match:
      - 'Loaded resource type OS::Nova::Server'

- id: heat-not-supported
  role: cause
  category: invalid-config
  match: 'NotSupported\s*:\s*.{0,200}?is not supported|is not supported for resource'
  title: The operation is not supported here
  why: The resource or stack does not allow this action, or not in its present state.
  check:
    - openstack stack show {stack_id}
  fix:
    - Leave that change out, or first bring the stack to a state that allows it.
  generic: true
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'NotSupported: resources.data: Shrinking volume is not supported.'
    no_match:
      - 'Extending a volume is supported'

- id: heat-property-error
  role: symptom
  match: 'Property error'
  title: A resource's property failed validation
  why: The text after the property's path gives the reason.
  likely:
    - The value names something that does not exist.
    - The value has the wrong type.
  check:
    - openstack orchestration template validate --show-nested -t {template}
  upstream: openstack/heat heat/engine/properties.py
  examples:
    match:
      - 'Property error: resources.web.properties.image'
    no_match:
      - 'Property image set'

- id: heat-stack-name-invalid
  role: cause
  category: invalid-config
  match: 'Invalid stack name .{1,300}? must contain only'
  title: The name of the stack is not allowed
  why: It must begin with a letter, and hold only letters, digits and `_-.`.
  check:
    - openstack stack list
  fix:
    - Choose another name for the stack or cluster.
  upstream: openstack/heat heat/engine/stack.py
  examples:
    match:
      - 'Invalid stack name 9lives must contain only alphanumeric or "_-." characters'
    no_match: ['Invalid stack address']

- id: heat-group-size-invalid
  role: cause
  category: invalid-config
  match: '(?:min_size|MinSize) can not be greater than|(?:desired_capacity|DesiredCapacity) must be between'
  title: The sizes of a scaling group contradict each other
  why: The desired size must lie between the least and the greatest.
  check:
    - openstack orchestration template validate -t {template}
  fix:
    - Correct `min_size`, `max_size` or `desired_capacity`.
  upstream: openstack/heat heat/engine/resources/aws/autoscaling/autoscaling_group.py
  examples:
    match:
      - 'MinSize can not be greater than MaxSize'
    no_match: ['min_size: 1']

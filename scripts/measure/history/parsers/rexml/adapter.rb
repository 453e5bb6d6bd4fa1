# REXML, as Ruby ships it. PARSER_API chooses the tree (the default), the tree with each name's
# namespace looked up ("namespaces"), or the "stream" or "sax2" parser.
require "json"
require "rexml/document"
require "rexml/parsers/sax2parser"
require "rexml/streamlistener"

API = ENV.fetch("PARSER_API", "tree")
PROFILE = <<~TEXT
  xmlassay-profile 1
  name REXML
  version #{REXML::VERSION}
  facets comments pis #{"expanded-names" if API == "namespaces"}
  choices namespaces recovers:*
  omits fifth-edition-names
  writes documents values declarations
TEXT
CRASHES = [NameError, TypeError, SystemStackError, Encoding::CompatibilityError].freeze

def line(keyword, *fields)
  quoted = fields.map { |field| JSON.generate(field&.dup&.force_encoding("UTF-8")&.scrub) }
  "#{keyword} #{quoted.join(" ")}\n"
end

def start_lines(name, attributes)
  line("start", name) + attributes.map { |pair| line("attribute", *pair) }.join
end

def uri(node)
  node.namespace if API == "namespaces"
end

# With a stack of its own, because a document may be deeper than Ruby's.
def read_tree(document, trace)
  waiting = REXML::Document.new(document).children.reverse
  while (node = waiting.pop)
    case node
    when String then trace << line("end", node)
    when REXML::Text then trace << line("text", node.value)
    when REXML::Comment then trace << line("comment", node.string)
    when REXML::Instruction then trace << line("pi", node.target, node.content || "")
    when REXML::Element
      trace << line("start", node.expanded_name, uri(node))
      node.attributes.each_attribute do |attribute|
        trace << line("attribute", attribute.expanded_name, attribute.value, uri(attribute))
      end
      waiting.push(node.expanded_name).concat(node.children.reverse)
    end
  end
end

Listener = Struct.new(:trace) do
  include REXML::StreamListener
  define_method(:tag_start) { |name, attributes| trace << start_lines(name, attributes) }
  define_method(:tag_end) { |name| trace << line("end", name) }
  define_method(:text) { |text| trace << line("text", text) }
  define_method(:cdata) { |text| trace << line("text", text) }
  define_method(:comment) { |text| trace << line("comment", text) }
  define_method(:instruction) { |target, data| trace << line("pi", target, data || "") }
end

def read_sax2(document, trace)
  parser = REXML::Parsers::SAX2Parser.new(document)
  parser.listen(:start_element) { |_, _, name, attributes| trace << start_lines(name, attributes) }
  parser.listen(:end_element) { |_, _, name| trace << line("end", name) }
  parser.listen(:characters) { |text| trace << line("text", text) }
  parser.listen(:cdata) { |text| trace << line("text", text) }
  parser.listen(:comment) { |text| trace << line("comment", text) }
  parser.listen(:processing_instruction) { |target, data| trace << line("pi", target, data || "") }
  parser.parse
end

def read(document)
  trace = +""
  case API
  when "stream" then REXML::Document.parse_stream(document, Listener.new(trace))
  when "sax2" then read_sax2(document, trace)
  else read_tree(document, trace)
  end
  trace
end

def doctype(name, public_id, system_id)
  identifier = public_id ? ["PUBLIC", public_id, system_id] : system_id && ["SYSTEM", system_id]
  REXML::DocType.new([name, *identifier])
end

def build(trace)
  node = document = REXML::Document.new
  in_cdata = false
  trace.each_line(chomp: true) do |event|
    name, value, third = event.scan(/"(?:[^"\\]|\\.)*"|null/).map { |field| JSON.parse(field) }
    case event[/\S+/]
    when "start" then node = node.add_element(name)
    when "end" then node = node.parent
    when "attribute" then node.add_attribute(name, value)
    when "start-cdata" then in_cdata = true
    when "end-cdata" then in_cdata = false
    when "text" then node << (in_cdata ? REXML::CData.new(name) : REXML::Text.new(name, true))
    when "comment" then node << REXML::Comment.new(name)
    when "pi" then node << REXML::Instruction.new(name, value)
    when "doctype" then node << doctype(name, value, third)
    end
  end
  document
end

def answer(request)
  document = request["document"]
  tree_only = request["verdict-only"] && API == "tree"
  return "accept", read(document) unless request["write"] || tree_only

  tree = request["build"] ? build(document) : REXML::Document.new(document)
  ["accept", tree_only ? "" : tree.to_s]
rescue *CRASHES => e
  ["crash", e.message.b[0, 200]]
rescue StandardError => e
  # A ParseException's own message quotes the source, which may be costly or fail.
  message = Exception.instance_method(:to_s).bind(e).call.b[0, 200]
  [message.include?("expansion") ? "limit" : "not-well-formed", message]
end

def send_frames(*frames)
  frames.each { |name, content| $stdout.write("#{name} #{content.bytesize}\n", content.b, "\n") }
  $stdout.flush
end

$stdin.binmode
$stdout.binmode
send_frames(%w[xmlassay-adapter 1], ["profile", PROFILE])
request = {}
while (header = $stdin.gets)
  name, count = header.split
  request[name] = $stdin.read(count.to_i + 1).byteslice(0, count.to_i).force_encoding("UTF-8")
  next unless name == "document"

  send_frames(["case", request["case"]], answer(request))
  request = {}
end

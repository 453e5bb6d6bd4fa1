# Prints the elements that Marpa::R2::HTML finds in each line of its input, as name(children),
# and a '!' for whatever it discards.
use v5.10;
use warnings;
use Marpa::R2::HTML qw(html);

sub children { return join q{}, @{ Marpa::R2::HTML::values() } }

# Asked for the children of an empty element, Marpa may give those of an earlier one.
sub element {
    my $inside = Marpa::R2::HTML::is_empty_element() ? q{} : children();
    return Marpa::R2::HTML::tagname() . "($inside)";
}

while (my $soup = <STDIN>) {
    chomp $soup;
    say html(\$soup, { q{*} => \&element, ':CRUFT' => sub { '!' }, ':TOP' => \&children });
}

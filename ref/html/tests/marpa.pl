# Prints the elements that Marpa::R2::HTML finds in each line of its input, as name(children),
# and a '!' for whatever it discards.
use v5.10;
use warnings;
use Marpa::R2::HTML qw(html);

my %handlers = (
    q{*}   => sub { Marpa::R2::HTML::tagname() . '(' . join(q{}, @{ Marpa::R2::HTML::values() }) . ')' },
    ':CRUFT' => sub { '!' },
    ':TOP' => sub { join q{}, @{ Marpa::R2::HTML::values() } },
);
while (my $soup = <STDIN>) {
    chomp $soup;
    say eval { html(\$soup, \%handlers) } // 'failed';
}

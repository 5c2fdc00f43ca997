# Runs its arguments under Landlock and a seccomp filter, and stays outside as their parent. It
# answers the calls that the filter (filter.ts) passes on, and kills every process when the first ends.
#
# A guest can change its memory and its files at any moment. So a call is let through only where
# the kernel checks it again, or where the decision rests on registers alone. Otherwise the broker
# makes the call itself, on a descriptor that it has checked.
#
# It uses no module, so that it starts fast and runs on the smallest Perl. `syscall` passes a string
# as a pointer, so a number that was read as text needs `0 +`.

use strict;

sub EPERM () { 1 }          sub ENOENT () { 2 }          sub ESRCH () { 3 }
sub EBADF () { 9 }          sub EAGAIN () { 11 }         sub EACCES () { 13 }
sub EFAULT () { 14 }        sub EXDEV () { 18 }          sub ELOOP () { 40 }
sub EAFNOSUPPORT () { 97 }  sub EADDRNOTAVAIL () { 99 }  sub ENETUNREACH () { 101 }
sub ECONNREFUSED () { 111 } sub EINPROGRESS () { 115 }

sub O_ACCMODE () { 3 }      sub O_CREAT () { 0100 }      sub O_NOCTTY () { 0400 }
sub O_TRUNC () { 01000 }    sub O_NONBLOCK () { 04000 }  sub O_CLOEXEC () { 02000000 }
sub O_PATH () { 010000000 } sub F_SETFL () { 4 }         sub WNOHANG () { 1 }
sub AT_FDCWD () { -100 }    sub AT_NOFOLLOW () { 0x100 } sub AT_FOLLOW () { 0x400 }
sub AT_EMPTY_PATH () { 0x1000 }
sub AF_UNIX () { 1 }        sub AF_INET () { 2 }         sub SOCK_STREAM () { 1 }
sub SIGKILL () { 9 }        sub SIGTERM () { 15 }        sub SIGCHLD () { 17 }

sub NOTIF_RECV () { 0xc0502100 }  sub NOTIF_SEND () { 0xc0182101 }  sub NOTIF_ID_VALID () { 0x40082102 }
sub NOTIF_ADDFD () { 0x40182103 } sub NOTIF_SET_FLAGS () { 0x40082104 }

# What a handler returns, if not the call's result.
sub CONTINUE () { 'continue' }    sub ANSWERED () { 'answered' }    sub LATER () { 'later' }

my %settings;
{
    local $/ = "\0";
    chomp(my @words = <DATA>);
    close DATA;
    while (my ($name, $value) = splice @words, 0, 2) { push @{ $settings{$name} }, $value }
}
my ($abi, $folder, $grader, $address, $filter) = map { $settings{$_}[0] } qw(abi folder grader address filter);
my ($O_DIRECTORY, $O_NOFOLLOW) = map { 0 + $_ } @{ $settings{flags} };
my %number = @{ $settings{numbers} };
my %name = reverse %number;
my %made_file = @{ $settings{madeFiles} };
my %is_split = map { $_ => 1 } @{ $settings{split} };
my $shown = join '|', map { quotemeta } $folder, '/dev', @{ $settings{whole} };
my $listing = "$folder.proc";

my ($ruleset, $listener);
# The call that is being answered: its id, its thread, and what was opened for it.
my ($id, $thread, @held);

# ---- System calls and /proc

# Dies with the error's number.
sub sys {
    my ($call, @arguments) = @_;
    my $result = syscall $number{$call}, @arguments;
    return $result < 0 ? fail(0 + $!) : $result;
}

sub fail { die \(my $error = $_[0]) }
sub error_of { eval { $_[0]->(); 1 } ? 0 : ref $@ ? ${$@} : EPERM }
sub int32 { unpack 'l', pack 'l', $_[0] }
sub hold { push @held, $_[0]; $_[0] }
sub release { syscall $number{close}, $_ for splice @held }
sub open_file { hold(sys('openat', AT_FDCWD, "$_[0]", $_[1] | O_CLOEXEC, 0)) }
sub path_of { readlink "/proc/self/fd/$_[0]" }

sub slurp {
    open my $file, '<', $_[0] or return '';
    local $/;
    return scalar <$file>;
}

sub names_in {
    opendir my $entries, $_[0] or return;
    return grep { !/^\./ } readdir $entries;
}

# A process chooses its own name, which comes before these in its `stat`.
sub parent_and_group { map { 0 + $_ } slurp("/proc/$_[0]/stat") =~ /.*\) \S (\d+) (\d+)/s }
sub caller_pid { (slurp("/proc/$thread/status") =~ /^Tgid:\s*(\d+)/m)[0] }

sub is_guest {
    my ($pid) = @_;
    while ($pid > 1) {
        ($pid) = parent_and_group($pid);
        return 1 if $pid == $$;
    }
    return 0;
}

# Each of the guest's processes, with its group. Other programs' are looked at only once.
my %is_foreign;

sub guests {
    my (%group, %parent, %foreign);
    for my $pid (grep { /^\d/ } names_in('/proc')) {
        if ($is_foreign{$pid}) { $foreign{$pid} = 1 }
        else { ($parent{$pid}, $group{$pid}) = parent_and_group($pid) }
    }
    for my $pid (keys %group) {
        my ($top, $steps) = ($pid, 0);
        $top = $parent{$top} while $top != $$ && $parent{$top} && $steps++ < 1e5;
        next if $top == $$ && $pid != $$;
        # If an ancestor ended during the scan, the next scan decides.
        $foreign{$pid} = 1 if defined $parent{$top} || $foreign{$top};
        delete $group{$pid};
    }
    %is_foreign = %foreign;
    return \%group;
}

# ---- Paths

sub bytes_at {
    my ($pointer, $length) = @_;
    open my $memory, '<:unix', "/proc/$thread/mem" or fail(EFAULT);
    sysseek $memory, $pointer, 0;
    sysread $memory, my $bytes, $length or fail(EFAULT);
    return $bytes;
}

sub text_at { unpack 'Z*', bytes_at($_[0], 4096) }
sub is_shown { $_[0] =~ m{^(?:$shown)(?:/|\z)}o }

# The name in the working folder of a file directly in /tmp or /dev/shm.
sub temporary_name {
    my ($path) = @_;
    my ($place, $name) = $path =~ m{^/(tmp|dev/shm)/([^/]+)\z} or return undef;
    return -d $path || ($place eq 'tmp' && is_shown($path)) ? undef : $name;
}

# A guest's path, as one that leads the broker to the same place.
sub locate {
    my ($base, $path) = (int32($_[0]), $_[1]);
    my $temporary = temporary_name($path);
    return "$folder/$temporary" if defined $temporary;
    return $path =~ s{^/proc/(?:thread-)?self/|^/dev/(?=fd/)}{/proc/$thread/}r if $path =~ m{^/};
    return "/proc/$thread/" . ($base == AT_FDCWD ? 'cwd' : "fd/$base") . ($path eq '' ? '' : "/$path");
}

# A path that keeps leading to the same thing, which lies in the working folder.
sub pin {
    my $pinned = open_file($_[0], O_PATH | ($_[1] ? $O_NOFOLLOW : 0));
    index(path_of($pinned) . '/', "$folder/") == 0 or fail(EACCES);
    return "/proc/self/fd/$pinned";
}

# What a call such as `fchownat` acts on. With no path, that is the descriptor itself.
sub target {
    my ($base, $pointer, $flags) = @_;
    my $path = $pointer ? text_at($pointer) : '';
    fail(ENOENT) if $path eq '' && $pointer && !($flags & AT_EMPTY_PATH);
    return pin(locate($base, $path), $path ne '' && $flags & AT_NOFOLLOW);
}

# A name to make or remove, in a pinned folder.
sub entry {
    my ($base, $path) = ($_[0], text_at($_[1]));
    fail(ENOENT) if $path eq '';
    my ($parent, $name) = locate($base, $path) =~ m{^(.*/)([^/]+/*)\z}s or fail(EACCES);
    return pin($parent) . "/$name";
}

# ---- Opening files

# Makes a descriptor of ours the call's result, or puts it in the place of one of the guest's.
sub give {
    my ($descriptor, $flags, $in_place_of) = @_;
    my $how = defined $in_place_of ? 1 : 2;
    sys('ioctl', $listener, NOTIF_ADDFD, pack 'Q L4', $id, $how, $descriptor, $in_place_of // 0, $flags & O_CLOEXEC);
    return defined $in_place_of ? 0 : ANSWERED;
}

# The kernel refuses a path that leads out of `$root`, by RESOLVE_BENEATH and RESOLVE_NO_MAGICLINKS.
sub give_beneath {
    my ($root, $path, $flags, $mode) = @_;
    # Opening a FIFO must not stop the broker.
    my $how = pack 'Q3', $flags | O_NONBLOCK, $flags & O_CREAT ? $mode & 07777 : 0, 0x0a;
    my $opened = hold(sys('openat2', $root, "$path", $how, length $how));
    sys('fcntl', $opened, F_SETFL, $flags);
    return give($opened, $flags);
}

sub give_text {
    my ($text, $flags) = @_;
    my $file = hold(sys('memfd_create', 'made', 0));
    sys('pwrite64', $file, $text, length $text, 0);
    return give(open_file("/proc/self/fd/$file", 0), $flags);
}

# A folder that lists the guest's processes alone.
sub give_listing {
    my $guests = guests();
    mkdir $listing, 0700;
    my $opened = open_file($listing, $O_DIRECTORY | $O_NOFOLLOW);
    (stat "/proc/self/fd/$opened")[4] == $> or fail(EACCES);
    delete $guests->{$_} or unlink "$listing/$_" for names_in($listing);
    symlink "/proc/$_", "$listing/$_" for keys %$guests;
    return give($opened, $_[0]);
}

sub open_proc {
    my ($path, $flags) = @_;
    return give_listing($flags) if $path eq '';
    return give(open_file("/proc/$path", 0), $flags)
      if $path =~ m{^(?:(?:cpu|mem)info|stat|uptime|loadavg|version|filesystems|sys/(?:kernel|vm|fs)/\w+)\z}
      && !($flags & O_ACCMODE);

    $path =~ s{^mounts\z}{self/mounts};
    $path =~ s{^thread-self\b}{self/task/$thread};
    $path =~ s{^self\b}{caller_pid()}e;
    # `net` describes the machine's connections.
    my ($pid, $rest) = $path =~ m{^(\d+)(?:/+|\z)(?!.*\bnet\b)(.*)}s or fail(ENOENT);
    my $process = open_file("/proc/$pid", O_PATH);
    is_guest($pid) or fail(ENOENT);
    my $error = error_of(sub { give_beneath($process, "./$rest", $flags, 0) });
    # Links such as `fd/0` lead out of /proc, where Landlock decides.
    return !$error ? ANSWERED : $error == ELOOP || $error == EXDEV ? CONTINUE : fail($error);
}

# Only the other end of a pseudo-terminal that the caller holds.
sub open_terminal {
    my ($index, $flags) = @_;
    my $is_held = sub { grep { slurp("/proc/$thread/fdinfo/$_") =~ /^tty-index:\s*$index$/m } names_in("/proc/$thread/fd") };
    $is_held->() or fail(ENOENT);
    my $terminal = open_file("/dev/pts/$index", $flags & (O_ACCMODE | O_NONBLOCK) | O_NOCTTY);
    return $is_held->() ? give($terminal, $flags) : fail(ENOENT);
}

sub open_at {
    my ($base, $pointer, $flags, $mode) = (int32($_[0]), $_[1], int32($_[2]), $_[3]);
    return CONTINUE if $flags & O_PATH;
    # Landlock checks nothing if neither reading nor writing is asked, and before ABI 3 misses O_TRUNC.
    my $access = $flags & O_ACCMODE;
    fail(EACCES) if $access == O_ACCMODE || ($flags & O_TRUNC && !$access);

    my $path = eval { text_at($pointer) } // return CONTINUE;
    my $full = $path =~ m{^/} || $base == AT_FDCWD ? $path : readlink("/proc/$thread/fd/$base") . "/$path";
    return open_proc("$1", $flags) if $full =~ m{^(?:/proc|\Q$listing\E)(?:/+|\z)(.*)}so;
    return open_terminal("$1", $flags) if $path =~ m{^/dev/pts/(\d+)\z};
    return give_text($made_file{$path}, $flags) if $made_file{$path} && !$access;
    my $temporary = temporary_name($path);
    return give_beneath(open_file($folder, O_PATH), $temporary, $flags, $mode) if defined $temporary;

    if (%is_split && $flags & $O_DIRECTORY && !$access) {
        my $pinned = eval { open_file(locate($base, $path), O_PATH | $flags & $O_NOFOLLOW) } // return CONTINUE;
        return give_beneath($pinned, '.', $flags, 0) if $is_split{ path_of($pinned) };
    }
    return CONTINUE if $path !~ m{^/} || $flags & O_CREAT || is_shown($path) || -d $path;
    # Runtimes go on without a file of settings that is absent, but not without one that is forbidden.
    return is_shown(path_of(open_file(locate($base, $path), O_PATH))) ? CONTINUE : fail(ENOENT);
}

# ---- Changing files

sub change_mode {
    my ($path, $mode) = @_;
    # The grader must stay able to measure the working folder.
    return readlink($path) eq $folder ? 0 : sys('fchmodat', AT_FDCWD, $path, $mode & 01777);
}

sub change_owner { sys('fchownat', AT_FDCWD, @_[0 .. 2], 0) }
sub change_times { sys('utimensat', AT_FDCWD, $_[0], $_[1] ? bytes_at($_[1], 32) . "\0" x 32 : 0, 0) }

sub link_at {
    my $source = target(@_[0, 1], $_[4] & AT_FOLLOW ? $_[4] : $_[4] | AT_NOFOLLOW);
    return sys('linkat', AT_FDCWD, $source, AT_FDCWD, entry(@_[2, 3]), AT_FOLLOW);
}

sub rename_at { sys('renameat2', AT_FDCWD, entry(@_[0, 1]), AT_FDCWD, entry(@_[2, 3]), $_[4] & 3) }

sub unlink_at {
    my $name = eval { temporary_name(text_at($_[1])) } // return CONTINUE;
    return sys('unlinkat', open_file($folder, O_PATH), "$name", $_[2]);
}

# ---- Sockets
#
# The broker makes each socket that gets an address, and puts it in the place of the guest's. A guest
# has one loopback address of its own, which stands for all of them, and TCP reaches nothing else.

sub new_socket { hold(sys('socket', $_[0], SOCK_STREAM | O_NONBLOCK, 0)) }
sub own_address { pack 'S n N x8', AF_INET, $_[0], $address }

# Every TCP socket is bound, or `listen` would open it to the network.
sub tcp_socket {
    my $socket = new_socket(AF_INET);
    sys('setsockopt', $socket, 1, 2, pack('i', 1), 4) if $_[0];    # SO_REUSEADDR
    sys('bind', $socket, own_address($_[0]), 16);
    return $socket;
}

sub give_socket {
    my ($socket, $flags, $in_place_of) = @_;
    sys('fcntl', $socket, F_SETFL, $flags & O_NONBLOCK);
    return give($socket, $flags, $in_place_of);
}

sub flags_of { oct((slurp("/proc/$thread/fdinfo/$_[0]") =~ /^flags:\s*(\d+)/m)[0] // fail(EBADF)) }

# A port of the loopback interface, or else a path. Abstract names are the whole machine's.
sub port_or_path {
    my ($pointer, $length, $elsewhere) = @_;
    my $bytes = bytes_at($pointer, $length & 0xff);
    my ($family, $port, $host) = unpack 'S n N', $bytes;
    return $host >> 24 == 127 || !$host ? $port : fail($elsewhere) if $family == AF_INET;
    $family == AF_UNIX or fail(EAFNOSUPPORT);
    my $path = unpack 'x2 Z*', $bytes;
    return $path eq '' ? fail(EACCES) : (undef, $path);
}

sub bind_socket {
    my ($own, $port, $path) = (int32($_[0]), port_or_path(@_[1, 2], EADDRNOTAVAIL));
    my $flags = flags_of($own);
    return give_socket(tcp_socket($port), $flags, $own) if defined $port;

    # A socket remembers the path that it was given, so that cannot be pinned. Landlock checks it.
    my ($socket, $name) = (new_socket(AF_UNIX), pack 'S a*', AF_UNIX, $path);
    my $binder = fork // fail(0 + $!);
    if (!$binder) {
        exit error_of(sub {
            chdir "/proc/$thread/cwd" or fail(0 + $!);
            sys('landlock_restrict_self', $ruleset, 0);
            sys('bind', $socket, $name, length $name);
        });
    }
    waitpid $binder, 0;
    return $? ? fail($? >> 8 || EPERM) : give_socket($socket, $flags, $own);
}

sub connect_socket {
    my ($own, $port, $path) = (int32($_[0]), port_or_path(@_[1, 2], ENETUNREACH));
    my $flags = flags_of($own);
    my ($socket, $name);
    if (defined $port) {
        # A service that listens on every address would answer on the guest's too.
        my $local = sprintf '%08X:%04X', unpack('L', pack 'N', $address), $port;
        slurp('/proc/net/tcp') =~ /: $local 0+:0+ 0A / or fail(ECONNREFUSED);
        ($socket, $name) = (tcp_socket(0), own_address($port));
    }
    else {
        ($socket, $name) = (new_socket(AF_UNIX), pack 'S Z*', AF_UNIX, pin(locate(AT_FDCWD, $path)));
    }
    my $error = error_of(sub { sys('connect', $socket, $name, length $name) });
    return LATER if $error == EAGAIN && !($flags & O_NONBLOCK);
    return $error && $error != EINPROGRESS ? fail($error) : give_socket($socket, $flags, $own);
}

# ---- Other processes

sub if_guest { is_guest(int32($_[0])) ? CONTINUE : fail(ESRCH) }

sub send_signal {
    my ($pid, $signal) = map { int32($_) } @_[0, 1];
    return $pid ? if_guest($pid) : CONTINUE if $pid >= 0;
    if ($pid == -1) {
        my $caller = caller_pid();
        sys('kill', 0 + $_, $signal) for grep { $_ != $caller } keys %{ guests() };
        return 0;
    }
    sys('kill', $pid, 0);
    # A group lies in one session, and the guest's sessions hold nobody else.
    return is_guest(-$pid) || grep({ $_ == -$pid } values %{ guests() }) ? CONTINUE : fail(ESRCH);
}

my %handler = (
    open        => sub { open_at(AT_FDCWD, @_) },
    openat      => \&open_at,
    chmod       => sub { change_mode(target(AT_FDCWD, $_[0] || fail(EFAULT)), $_[1]) },
    fchmod      => sub { change_mode(target($_[0]), $_[1]) },
    fchmodat    => sub { change_mode(target(@_[0, 1]), $_[2]) },
    chown       => sub { change_owner(target(AT_FDCWD, $_[0]), @_[1, 2]) },
    lchown      => sub { change_owner(target(AT_FDCWD, $_[0], AT_NOFOLLOW), @_[1, 2]) },
    fchown      => sub { change_owner(target($_[0]), @_[1, 2]) },
    fchownat    => sub { change_owner(target(@_[0, 1, 4]), @_[2, 3]) },
    utimensat   => sub { change_times(target(@_[0, 1, 3]), $_[2]) },
    truncate    => sub { sys('truncate', target(AT_FDCWD, $_[0]), $_[1]) },
    link        => sub { link_at(AT_FDCWD, $_[0], AT_FDCWD, $_[1], 0) },
    linkat      => \&link_at,
    rename      => sub { rename_at(AT_FDCWD, $_[0], AT_FDCWD, $_[1], 0) },
    renameat    => sub { rename_at(@_[0 .. 3], 0) },
    renameat2   => \&rename_at,
    unlink      => sub { unlink_at(AT_FDCWD, $_[0], 0) },
    unlinkat    => \&unlink_at,
    socket      => sub { give_socket(tcp_socket(0), $_[1]) },
    bind        => \&bind_socket,
    connect     => \&connect_socket,
    kill        => \&send_signal,
    setpriority => sub { if_guest($_[1]) },
    setsid      => sub { CONTINUE },
    setpgid     => sub { CONTINUE },
    map { $_ => \&if_guest } qw(tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo prlimit64),
      qw(sched_setaffinity sched_setattr sched_setparam sched_setscheduler),
);

# False if the call must be tried again later.
sub answer {
    ($id, $thread, my $call, my @arguments) = unpack 'Q L x4 l x12 Q6', $_[0];
    my $result = 0;
    my $error = error_of(sub { $result = $handler{ $name{$call} }->(@arguments) });
    release();
    return $result eq ANSWERED if $result eq ANSWERED || $result eq LATER;
    my @response = $result eq CONTINUE ? (0, 0, 1) : ($result, -$error, 0);
    syscall $number{ioctl}, $listener, NOTIF_SEND, pack 'Q q l L', $id, @response;
    return 1;
}

# ---- Starting and ending

sub make_ruleset {
    my ($execute, $write_file, $read_file, $read_folder, $make_devices) = (1, 2, 4, 8, 0x840);
    # ABI 2 adds moving between folders, 3 truncation, and 6 scopes for signals and abstract sockets.
    my $all = (1 << ($abi >= 3 ? 15 : $abi == 2 ? 14 : 13)) - 1;
    $ruleset = sys('landlock_create_ruleset', pack('Q3', $all, 0, $abi >= 6 ? 3 : 0), 24, 0);
    my $allow = sub {
        my ($path, $rights) = @_;
        my $opened = eval { open_file($path, O_PATH | $_[2]) } // return;
        $rights &= ~$read_folder if !-d "/proc/self/fd/$opened";
        sys('landlock_add_rule', $ruleset, 1, pack('Q l', $rights, $opened), 0);
        release();
    };
    $allow->($_, $execute | $read_file | $read_folder, $O_NOFOLLOW) for @{ $settings{whole} };
    $allow->($_, $read_file | $write_file, 0) for @{ $settings{devices} };
    $allow->($folder, $all & ~$make_devices, $O_NOFOLLOW);
}

sub become_guest {
    sys('setsid');
    sys('rt_sigprocmask', 2, pack('Q', 0), 0, 8);
    sys('landlock_restrict_self', $ruleset, 0);
    my $code = pack 'H*', $filter;
    my $program = pack 'S x6 P', length($code) / 8, $code;
    # NEW_LISTENER, and from Linux 5.19 WAIT_KILLABLE_RECV, so that fewer signals interrupt a call.
    eval { sys('seccomp', 1, 0x28, $program) } // sys('seccomp', 1, 0x08, $program);
    exec { $ARGV[0] } @ARGV or fail(0 + $!);
}

my ($signals, $first);
my $error = error_of(sub {
    umask 022;
    sys('prctl', 38, 1, 0, 0, 0);                           # PR_SET_NO_NEW_PRIVS
    sys('capset', pack('L2', 0x20080522, 0), "\0" x 24);    # Root's guests get no capabilities.
    my $awaited = pack 'Q', 1 << SIGTERM - 1 | 1 << SIGCHLD - 1;
    sys('rt_sigprocmask', 2, $awaited, 0, 8);
    $signals = sys('signalfd4', -1, $awaited, 8, O_CLOEXEC);
    sys('prctl', 36, 1, 0, 0, 0);                           # PR_SET_CHILD_SUBREAPER
    sys('prctl', 1, SIGTERM, 0, 0, 0);                      # PR_SET_PDEATHSIG
    getppid == $grader or fail(ESRCH);
    make_ruleset();

    # With CLONE_VFORK and CLONE_FILES, the child opens the listener in our own table, at the lowest
    # free number, and we go on once it has become the program.
    $listener = open_file('/', O_PATH);
    release();
    $first = sys('clone', 0x4400 | SIGCHLD, 0, 0, 0, 0) or become_guest();
});
die 'Landlock could not be set up: ' . ($! = $error) . "\n" if $error;
# Standard input and the launcher's control socket are the guest's alone.
syscall $number{close}, $_ for 0, 3;
# From Linux 6.6, a call and its answer stay on one core.
syscall $number{ioctl}, $listener, NOTIF_SET_FLAGS, 1;

sub serve {
    my @postponed;
    vec(my $watched, $signals, 1) = 1;
    vec($watched, $listener, 1) = 1;
    while (1) {
        select my $ready = $watched, undef, undef, @postponed ? 0.01 : undef;
        if (vec $ready, $signals, 1) {
            syscall $number{read}, $signals, my $signal = "\0" x 128, 128;
            return SIGKILL if unpack('L', $signal) == SIGTERM;
            while ((my $ended = waitpid -1, WNOHANG) > 0) { return $? if $ended == $first }
            next;
        }
        my @calls = grep { !syscall $number{ioctl}, $listener, NOTIF_ID_VALID, $_ } @postponed;
        my $call = "\0" x 80;
        push @calls, $call if vec($ready, $listener, 1) && !syscall $number{ioctl}, $listener, NOTIF_RECV, $call;
        @postponed = grep { !answer($_) } @calls;
    }
}

my $status = serve();

# Killing a group also catches a fork that is under way. Ended processes count too, since they
# name the groups of those that they started.
while (waitpid(-1, WNOHANG) >= 0) {
    %is_foreign = ();
    my $guests = guests();
    kill SIGKILL, map({ -$_ } grep { $_ > 1 } values %$guests), keys %$guests;
    select undef, undef, undef, 0.001;
    1 while waitpid(-1, WNOHANG) > 0;
}
unlink map { "$listing/$_" } names_in($listing);
rmdir $listing;

if (my $signal = $status & 0x7f) {
    sys('prctl', 4, 0, 0, 0, 0);    # PR_SET_DUMPABLE: no core dump.
    $SIG{FPE} = 'DEFAULT';
    sys('rt_sigprocmask', 2, pack('Q', 0), 0, 8);
    kill $signal, $$;
}
exit $status >> 8;

__END__

AC_INIT([ghostdbg], [0.3.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

dnl Makefile.am adds -g, to all but two files.
: ${CFLAGS=-O2}
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB

PKG_CHECK_MODULES([NCURSES], [ncursesw])
PKG_CHECK_MODULES([READLINE], [readline])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.13])
dnl Only the tests need cmocka, so it may be installed after this has run.
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [CMOCKA_LIBS=-lcmocka])
AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])

dnl A distribution's vim does not look under /usr/local. Any other prefix than the usual keeps every file inside it.
AC_ARG_WITH([vimdir], [AS_HELP_STRING([--with-vimdir=DIR], [install vim's files in DIR, such as $HOME/.vim])],
  [vimdir=$withval],
  [AS_IF([test "x$prefix" = xNONE -o "x$prefix" = x/usr/local && test "$(uname)" = Linux],
    [vimdir=/usr/share/vim/vimfiles],
    [vimdir='${datadir}/vim/vimfiles'])])
AC_SUBST([vimdir])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make strict warnings errors])])
AM_CONDITIONAL([WERROR], [test "x$enable_werror" = xyes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

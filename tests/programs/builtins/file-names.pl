% Taking file names apart and putting them together.
:- include(show).

case(file_base_name('/a/b.c',_)).
case(file_base_name('a/b/',_)).
case(file_base_name('/',_)).
case(file_base_name("a/b",_)).
case(file_directory_name('/a/b.c',_)).
case(file_directory_name(a,_)).
case(file_directory_name('/a',_)).
case(file_directory_name('a/b/',_)).
case(file_directory_name('/',_)).
case(file_name_extension(_,_,'a.b.c')).
case(file_name_extension(a,pl,_)).
case(file_name_extension(a,'.pl',_)).
case(file_name_extension('a.pl',pl,_)).
case(file_name_extension(_,pl,'a.pl')).
case(file_name_extension(_,pl,'a.c')).
case(file_name_extension(_,_,'a.b/c')).
case(file_name_extension(a,'',_)).
case(file_name_extension(_,_,'.rc')).
case(is_absolute_file_name('/a')).
case(is_absolute_file_name(a)).
case(directory_file_path(a,b,_)).
case(directory_file_path('a/',b,_)).
case(directory_file_path(a,'/b',_)).
case(directory_file_path('.',b,_)).
case(directory_file_path(_,_,'a/b')).
case(wildcard_match("a*[bc]?",axxbz)).

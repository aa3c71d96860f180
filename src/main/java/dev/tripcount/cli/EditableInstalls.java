package dev.tripcount.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the folders of a checkout from which Python imports, as after {@code pip install -e}. */
final class EditableInstalls {

    /** A path file adds its folder to the search path. Setuptools may map each package to its folder instead. */
    private static final String ASK = """
            import os, sys
            mapped = [path for name, module in sys.modules.items() if name.startswith('__editable__') for path in getattr(module, 'MAPPING', {}).values()]
            print(*[os.path.realpath(path) for path in sys.path[1:] + [os.path.dirname(path) for path in mapped] if 'site-packages' not in path], sep='\\n')
            """;

    private EditableInstalls() {}

    /** The folder of the virtual environment's programs, if a program is one of them. */
    static Optional<Path> environmentOf(Path program) {
        return Optional.ofNullable(program.getParent())
                .map(Path::toAbsolutePath)
                .filter(bin -> Files.exists(bin.resolveSibling("pyvenv.cfg")));
    }

    static Stream<Path> in(Path checkout, String program) {
        String python = environmentOf(Path.of(program))
                .map(bin -> bin.resolve("python").toString())
                .orElse(program.matches("(?:.*/)?python[\\d.]*") ? program : "python3");
        try {
            return Programs.run(Programs.in(Path.of("").toAbsolutePath(), List.of(python, "-B", "-c", ASK)))
                    .output()
                    .lines()
                    .map(Path::of)
                    .filter(path -> path.startsWith(checkout)
                            && !path.toString().matches(".*[/\\\\]python[\\d.]+(?:[/\\\\]lib-dynload|\\.zip)?"));
        } catch (Refusal noPython) {
            return Stream.empty();
        }
    }
}

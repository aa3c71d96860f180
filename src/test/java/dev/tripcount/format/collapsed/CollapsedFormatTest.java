package dev.tripcount.format.collapsed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tripcount.format.ReadContext;
import dev.tripcount.format.UnknownFormatException;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.support.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CollapsedFormatTest {
    private final ReadContext context = Fixtures.context();

    private Profile read(String file) {
        return Fixtures.read((file + "\n").getBytes(UTF_8), context);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Error: Process completed with exit code 1",
                "Build started at step 1\nTests run: 42\nExit code 0",
                "exit status 2",
                "exit 1",
                "Killed 9",
                "Segmentation fault (core dumped) 139",
                "make: *** [Makefile:12: all] Error 2",
                "Calling main() took 3",
                "Compiling module 1\nLinking step 2",
                "[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS\n[INFO] Total time: 3.2",
                "npm ERR! code 1\nnpm ERR! errno 1\nnpm ERR! Exit status 1",
                "2024-05-01T10:00:00.1234567Z Run cd app;make -j 4\n2024-05-01T10:00:01.1234567Z Retry 2",
                "##[group]Run tests\n##[error]Process completed with exit code 1",
                "Run cd app;make -j 4\nError: Process completed with exit code 2",
                "sh -c cd app;make failed with exit code 2",
                "\033[1;31mFAILED\033[0m 3",
                "\n\033[32mINFO\033[0m starting 4\n\033[31mERROR\033[0m stopped with status 3",
                "E       assert 1 == 2\nFAILED tests/test_a.py::test_sum - assert 1 == 2",
                "    sum_test.go:9: got 1; want 2\nexit status 1",
                "#7 [2/3] RUN make\n#7 0.512\n#7 0.733 + cd app;make -j 4\n#7 DONE 1.2s",
                "ok 1\nok 2\nnot ok 3",
                "Step 1\nStep 2\nexit code 0",
                "Retrying 3\nRetrying 4",
                "# HELP go_goroutines Number of them.\n# TYPE go_goroutines gauge\ngo_goroutines 8\ngo_threads 4",
                "http_requests_total{method=\"get\",agent=\"a;b\"} 1027\nprocess_open_fds 9",
                "1 20\n2 40"
            })
    void aLogIsNoProfile(String log) {
        assertThatThrownBy(() -> read(log))
                .isInstanceOf(UnknownFormatException.class)
                .hasMessageContaining("profile");
    }

    /** The weights of each add up to 12. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "main 12",
                "main 10\nexit 2",
                "main 5\nload config 7",
                "[unknown] 4\n(garbage collector) 4\n0x7f3a 4",
                "<module> (app.py:1) 5\nerror (app.py:9) 7",
                "operator new(unsigned long) 12",
                "non-virtual thunk to A::operator=(A const&) const 12",
                "<alloc::vec::Vec<T> as core::ops::Drop>::drop 12",
                "block in call - /app/job.rb:3 12",
                "-[View drawRect:] 12",
                "java/lang/Thread.run_[j] 12",
                "main; parse; lex 12",
                "main;handle error 12",
                "all;load config 12",
                "[C2 CompilerThread0 tid=7];Compile::Optimize() 4\nVM Thread 4\nSignal Dispatcher 4",
                "process 41:\"python app.py\";thread (0x7F): MainThread;run (app.py:3) 12",
                "# austin: 3.3.0\n# interval: 100\nP1;T1;app.py:main:3 12\n# duration: 2300"
            })
    void realStacksAreRead(String file) {
        assertThat(read(file).header().totalSamples()).isEqualTo(12);
        assertThat(context.warnings()).isEmpty();
    }

    @Test
    void aMessageAmongStacksGetsAWarning() {
        read("main;a 5\nmain;b 6\nError: Process completed with exit code 1");

        assertThat(context.warnings()).singleElement().asString().contains("exit code 1");
    }

    @Test
    void aFirstFrameMayStartWithAHash() {
        Profile profile = read("""
                #run#12;solve 40
                # a comment; with 2
                #recorded on day 3
                #interval: 100
                # main;solve 1000
                ## Part 2
                #<Class:Job>#call;solve 9
                #secret 2
                #14 1""");

        assertThat(profile.functions())
                .extracting(FunctionCounts::key, FunctionCounts::totalCost)
                .containsExactly(
                        tuple("#14", 1L),
                        tuple("#<Class:Job>#call", 9L),
                        tuple("#run#12", 40L),
                        tuple("#secret", 2L),
                        tuple("solve", 49L));
    }

    @Test
    void soMayOneThatIsCutOff() {
        assertThatThrownBy(() -> Fixtures.read("main;a 1\n#run#12;sol")).hasMessageContaining("truncated");
    }
}

package dev.tripcount.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.advice.Advisor;
import dev.tripcount.advice.RuntimeFacts;
import dev.tripcount.format.columns.ProfileCodec;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Hints;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Ranking;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.analysis.Summary;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.store.WeightIndex;
import dev.tripcount.support.Fixtures;
import java.util.List;

/** The target for Jazzer: any bytes must give a profile that can be analysed and stored, or a message. */
public final class FormatFuzzer {
    private static final Limits LIMITS = new Limits(1 << 20, 10_000, 1 << 24, 1_000, 100);

    private FormatFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            Profile profile = Fixtures.read(input, new ReadContext(LIMITS, null));
            Analysis analysis = Fixtures.analysed(profile);
            PreparedRun prepared =
                    PreparedRun.unpacked(profile, Thresholds.DEFAULTS, Receipt.Remarks.NONE, List.of(), List.of());
            WeightIndex.Packed unused = WeightIndex.Packed.of(prepared.weights().get());
            assertThat(new Ranking(ProfileCodec.decode(ProfileCodec.encode(profile))).total())
                    .isEqualTo(analysis.ranking().total());
            assertThat(Hints.of(analysis).hotFunctions())
                    .hasSize(Summary.of(analysis).functions().hot().intValue());
            assertThat(analysis.callGraph()).isNotNull();
            Advisor advisor = new Advisor(analysis, RuntimeFacts.NONE);
            assertThat(advisor.candidates())
                    .allMatch(advice -> advisor.saving(advice) > 0 && advisor.saving(advice) <= 1);
        } catch (ProfileException refused) {
            assertThat(refused.getMessage()).endsWith(refused instanceof UnknownFormatException ? "" : ".");
        }
    }
}

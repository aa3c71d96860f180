package dev.tripcount.review;

import dev.tripcount.run.Run;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gives each finding of a check its state, from a project's acceptances and mutes. It is used within one write. */
record SignOff(String mainBranch, List<Acceptance> acceptances, List<Mute> mutes) {
    Check apply(Run run, Check check) {
        Map<Boolean, List<Finding>> byMute = check.all()
                .map(finding -> check.owns(finding) ? own(run, finding) : inherited(run, finding))
                .collect(Collectors.partitioningBy(finding -> mutes.stream().anyMatch(mute -> mute.hides(finding))));
        return check.with(byMute.getOrDefault(false, List.of()), byMute.getOrDefault(true, List.of()));
    }

    private Finding own(Run run, Finding finding) {
        boolean onMain = run.labels().branch().equals(mainBranch);
        Optional<Acceptance> cover = acceptances.stream()
                .filter(acceptance -> acceptance.fits(run, finding))
                .filter(acceptance -> onMain
                        ? acceptance.reachesMain(run, finding)
                        : acceptance.branch().equals(run.labels().branch()))
                .min(Comparator.comparing(acceptance -> !acceptance.isClaimedBy(finding)));
        if (onMain) {
            cover.ifPresent(acceptance -> acceptance.claim(finding));
        }
        return finding.in(
                cover.isPresent() ? Finding.State.ACCEPTED : Finding.State.OPEN,
                cover.map(Acceptance::id).orElse(null));
    }

    private Finding inherited(Run run, Finding finding) {
        return acceptances.stream()
                .filter(acceptance -> acceptance.fits(run, finding) && acceptance.isClaimedBy(finding))
                .findFirst()
                .map(acceptance -> finding.in(Finding.State.ACCEPTED, acceptance.id()))
                .orElseGet(() -> finding.in(Finding.State.INHERITED, null));
    }
}

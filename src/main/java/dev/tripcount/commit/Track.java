package dev.tripcount.commit;

/** The runs that can be held against each other: those of one series that all give {@code work}, or all do not. */
public record Track(String project, String series, boolean withWork) {
    private static final String WITH_WORK = "+work";

    public static Track withId(String project, String id) {
        return new Track(project, id.replace(WITH_WORK, ""), id.endsWith(WITH_WORK));
    }

    /** As it is stored. A series' id already tells projects apart. */
    public String id() {
        return withWork ? series + WITH_WORK : series;
    }
}

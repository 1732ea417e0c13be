package dev.schemas.xml;

import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.ReadMeter;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The elements at the start of a document, by their paths. It tells which of them are the rows. */
final class Outline {
    private static final int MOST_ELEMENTS = 20_000;

    private final String source;
    private final Step top = new Step(Name.TEXT, 0);
    private final List<Step> steps = new ArrayList<>();
    private boolean hasSelected;

    /** The elements at one path. */
    private static final class Step {
        final Name name;
        final int depth;
        final Map<Name, Step> children = new LinkedHashMap<>();
        final Set<Name> attributes = new LinkedHashSet<>();
        long count;
        long lastParent;
        boolean repeats;

        Step(Name name, int depth) {
            this.name = name;
            this.depth = depth;
        }

        boolean isRecord() {
            return !children.isEmpty() || !attributes.isEmpty();
        }

        Selector selector() {
            return Selector.atDepth(name.local(), depth);
        }
    }

    private Outline(String source) {
        this.source = source;
    }

    /** Returns the element that was named, if the file agrees, or else the one that the fields or the file suggest. */
    static Selector findRows(DataFile file, Settings settings, @Nullable RowType declared) throws IOException {
        Outline outline = new Outline(file.path());
        try (Document document =
                Document.open(file, settings, new ReadMeter(), declared != null && RowDecoder.hasSecrets(declared))) {
            outline.read(document, settings);
        }
        if (settings.element != null) {
            outline.checkNamed(settings.element);
            return settings.element;
        }
        if (declared != null) {
            return outline.bestMatch(declared);
        }
        // With no fields to go by, a lone element is the one row, and not the holder of none.
        return outline.steps.size() == 1 && outline.steps.get(0).isRecord()
                ? outline.steps.get(0).selector()
                : outline.repeated();
    }

    private void read(Document document, Settings settings) {
        Deque<Step> open = new ArrayDeque<>(List.of(top));
        long seen = 0;
        try {
            while (settings.element != null ? !hasSelected : seen < MOST_ELEMENTS) {
                int event = document.next();
                if (event == END_DOCUMENT) {
                    return;
                } else if (event == END_ELEMENT) {
                    open.pop();
                } else if (event == START_ELEMENT) {
                    open.push(enter(open.element(), document, settings));
                    hasSelected = settings.element != null && settings.element.selects(document.open());
                    seen++;
                }
            }
        } catch (DataException damage) {
            // Once there are rows, the read itself reports it, after those that come before.
            if (settings.element != null || steps.stream().noneMatch(step -> step.repeats && step.isRecord())) {
                throw damage;
            }
        }
    }

    private Step enter(Step parent, Document document, Settings settings) {
        Step step = parent.children.get(document.element());
        if (step == null) {
            if (steps.size() == settings.maxColumns) {
                throw document.error(
                        "elements have more than " + settings.maxColumns + " different paths; raise maxColumns");
            }
            step = new Step(document.element(), parent.depth + 1);
            parent.children.put(step.name, step);
            steps.add(step);
        }
        step.repeats |= step.count++ > 0 && step.lastParent == parent.count;
        step.lastParent = parent.count;
        for (int i = 0; i < document.xml().getAttributeCount(); i++) {
            Name attribute = document.attribute(i);
            if (attribute != null && step.attributes.size() < settings.maxColumns) {
                step.attributes.add(attribute);
            }
        }
        return step;
    }

    /** A document may have no rows today, but not while it has what looks like them under another name. */
    private void checkNamed(Selector named) {
        List<String> names =
                steps.stream().skip(1).map(step -> step.name.local()).distinct().toList();
        boolean misspelt = names.stream().anyMatch(name -> name.equalsIgnoreCase(named.last()))
                || steps.stream()
                        .anyMatch(step -> step.isRecord()
                                && (step.repeats
                                        || (step.depth > 1
                                                && Messages.nearest(named.last(), List.of(step.name.local()))
                                                        .isPresent())));
        if (!hasSelected && misspelt) {
            throw new ValidationException(source + ": there is no element " + Messages.quote(named.toString())
                    + Messages.suggestion(named.last(), names) + " Elements there: " + Messages.list(names));
        }
    }

    /** Takes the element that has members for the most fields, and of those the outermost. */
    private Selector bestMatch(RowType declared) {
        Members members = new Members(declared);
        List<Step> best = new ArrayList<>();
        long most = 0;
        for (Step step : steps.stream()
                .sorted(Comparator.comparingInt(step -> step.depth))
                .toList()) {
            long matches = Stream.concat(step.attributes.stream(), step.children.keySet().stream())
                    .mapToInt(name -> members.of(name).field())
                    .filter(field -> field >= 0)
                    .distinct()
                    .count();
            boolean tie = matches == most && matches > 0;
            // One field may be named as the rows themselves are, or be an attribute of the root too.
            if (matches > most
                    || (tie
                            && !best.get(0).repeats
                            && step.repeats
                            && (best.get(0).depth == 1 || best.get(0).depth == step.depth)
                            && !isMember(step, best.get(0), members))) {
                best = new ArrayList<>(List.of(step));
                most = matches;
            } else if (tie && step.depth == best.get(0).depth) {
                best.add(step);
            }
        }
        return isWritten() || best.isEmpty() ? repeated() : only(best);
    }

    private static boolean isMember(Step step, Step of, Members members) {
        return of.children.containsKey(step.name)
                && members.of(step.name).field() >= 0
                && !of.children.keySet().stream().allMatch(step.name::equals);
    }

    private boolean isWritten() {
        Step root = steps.get(0);
        return root.name.local().equals("rows")
                && root.children.keySet().stream().allMatch(name -> name.local().equals("row"));
    }

    /** Takes the outermost element that repeats, or else the one record that the file holds. */
    private Selector repeated() {
        Step root = steps.get(0);
        if (isWritten() || root.children.isEmpty()) {
            return Selector.atDepth("*", 2);
        }
        Step outer = root;
        for (List<Step> level = List.copyOf(root.children.values()); !level.isEmpty(); ) {
            List<Step> rows = level.stream()
                    .filter(step -> step.repeats && step.isRecord())
                    .toList();
            if (!rows.isEmpty()) {
                return only(rows);
            }
            if (level.size() == 1
                    && outer.children.size() == 1
                    && outer.depth == 1
                    && (level.get(0).isRecord() || level.get(0).repeats)) {
                outer = level.get(0);
            }
            level = level.stream()
                    .flatMap(step -> step.children.values().stream())
                    .toList();
        }
        return outer.selector();
    }

    private Selector only(List<Step> candidates) {
        List<String> names =
                candidates.stream().map(step -> step.name.local()).distinct().toList();
        if (names.size() > 1) {
            throw new ValidationException(source + ": the rows could be any of the elements " + Messages.list(names)
                    + "; say which, as in Xml.file(location).element(" + Messages.quote(names.get(0)) + ")");
        }
        return candidates.get(0).selector();
    }
}

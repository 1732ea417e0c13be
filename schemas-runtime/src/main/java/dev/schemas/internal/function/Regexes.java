package dev.schemas.internal.function;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Term;
import dev.schemas.text.RegexSearch;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.ListBuilder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Functions of a {@code java.util.regex} pattern, which is checked when its step is added. */
final class Regexes {
    private Regexes() {}

    static Term test(Invocation call) {
        Pattern pattern = pattern(call);
        boolean whole = call.op() == Op.MATCHES;
        return Operands.partial(call.op(), Scalar.BOOLEAN, List.of(call.text(0)), in -> {
            RegexSearch search = new RegexSearch(pattern);
            return in.booleans(row -> {
                start(search, in, row);
                return whole ? search.matches() : search.find();
            });
        });
    }

    static Term extract(Invocation call) {
        Pattern pattern = pattern(call);
        int group = group(call, pattern);
        return new Term.Apply(
                call.op().toString(), Scalar.TEXT, true, List.of(call.text(0)), true, Operands.kernel(in -> {
                    RegexSearch search = new RegexSearch(pattern);
                    return in.build(Scalar.TEXT, (row, out) -> {
                        Matcher found = start(search, in, row);
                        if (search.find()) {
                            search.append(found.start(group), found.end(group), out);
                        } else {
                            out.appendNull();
                        }
                    });
                }));
    }

    static Term extractAll(Invocation call) {
        Pattern pattern = pattern(call);
        int group = group(call, pattern);
        ListType type = new ListType(Scalar.TEXT, false);
        return Operands.partial(call.op(), type, List.of(call.text(0)), in -> {
            RegexSearch search = new RegexSearch(pattern);
            return in.build(type, (row, out) -> {
                Matcher found = start(search, in, row);
                while (search.find()) {
                    if (found.start(group) >= 0) {
                        search.append(found.start(group), found.end(group), ((ListBuilder) out).elements());
                    }
                }
                ((ListBuilder) out).endList();
            });
        });
    }

    static Term split(Invocation call) {
        Pattern pattern = pattern(call);
        return Operands.partial(call.op(), TextSearches.PARTS, List.of(call.text(0)), in -> {
            RegexSearch search = new RegexSearch(pattern);
            return in.build(TextSearches.PARTS, (row, out) -> {
                ListBuilder lists = (ListBuilder) out;
                Matcher found = start(search, in, row);
                int at = 0;
                while (search.find()) {
                    if (found.end() > at && found.start() < search.length()) {
                        search.append(at, found.start(), lists.elements());
                        at = found.end();
                    }
                }
                search.append(at, search.length(), lists.elements());
                lists.endList();
            });
        });
    }

    static Term replaceAll(Invocation call) {
        Pattern pattern = pattern(call);
        String replacement = call.literal(2, String.class);
        try {
            // The empty alternative matches, so that each reference in the replacement is looked up.
            String unused = Pattern.compile("|" + pattern.pattern()).matcher("").replaceFirst(replacement);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new ValidationException(
                    "the replacement " + Messages.quote(replacement) + " is wrong: " + e.getMessage()
                            + "; write \\$ for a dollar sign",
                    e);
        }
        return Operands.partial(call.op(), Scalar.TEXT, List.of(call.text(0)), in -> {
            RegexSearch search = new RegexSearch(pattern);
            StringBuilder result = new StringBuilder();
            return in.build(Scalar.TEXT, (row, out) -> {
                Matcher found = start(search, in, row);
                result.setLength(0);
                while (search.find()) {
                    found.appendReplacement(result, replacement);
                }
                ((BytesBuilder) out).append(found.appendTail(result).toString());
            });
        });
    }

    private static Pattern pattern(Invocation call) {
        String regex = call.literal(1, String.class);
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new ValidationException(
                    Messages.quote(regex) + " is not a regular expression: " + e.getDescription() + " at index "
                            + e.getIndex(),
                    e);
        }
    }

    private static int group(Invocation call, Pattern pattern) {
        int group = call.literal(2, Integer.class);
        int groups = pattern.matcher("").groupCount();
        if (group < 0 || group > groups) {
            throw new ValidationException(Messages.quote(pattern.pattern()) + " has no group " + group + "; it has "
                    + groups + ", and 0 is the whole match");
        }
        return group;
    }

    private static Matcher start(RegexSearch search, Operands in, int row) {
        return search.start(in.data(0), in.from(0, row), in.to(0, row));
    }
}

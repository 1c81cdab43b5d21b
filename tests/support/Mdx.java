import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.StringJoiner;
import mondrian.olap.Connection;
import mondrian.olap.DriverManager;
import mondrian.olap.Member;
import mondrian.olap.Position;
import mondrian.olap.Result;
import mondrian.olap.Util;

/** Answers each line "schema file, tab, MDX" with one line of JSON: the rows, or an error. */
@SuppressWarnings("deprecation")
public class Mdx {
    public static void main(String[] arguments) throws Exception {
        var requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = requests.readLine()) != null; ) {
            String[] parts = line.split("\t", 2);
            try {
                System.out.println(answer(arguments[0], parts[0], parts[1]));
            } catch (RuntimeException | AssertionError error) {
                var causes = new StringJoiner("\n");
                for (Throwable cause = error; cause != null; cause = cause.getCause()) {
                    causes.add(cause.toString());
                }
                System.out.println(quoted(causes));
            }
        }
    }

    /** Each query looks its members up afresh. Equal schemas still share their cached cells. */
    static String answer(String jdbc, String schema, String mdx) {
        var properties = new Util.PropertyList();
        properties.put("Provider", "mondrian");
        properties.put("Jdbc", jdbc);
        properties.put("JdbcDrivers", "org.postgresql.Driver");
        properties.put("Catalog", schema);
        properties.put("UseSchemaPool", "false");
        Connection connection = DriverManager.getConnection(properties, null);
        try {
            return rows(connection.execute(connection.parseQuery(mdx)));
        } finally {
            connection.close();
        }
    }

    static String rows(Result result) {
        var rows = new StringJoiner(",", "[", "]");
        int row = 0, width = result.getAxes()[0].getPositions().size();
        for (Position position : result.getAxes()[1].getPositions()) {
            var members = new StringJoiner(",", "[", "]");
            for (Member member : position) {
                members.add("[" + quoted(member.getUniqueName()) + "," + quoted(member.getName())
                    + "," + quoted(member.getCaption()) + "," + member.getDepth() + "]");
            }
            var cells = new StringJoiner(",", "[", "]");
            for (int column = 0; column < width; column++) {
                cells.add(quoted((Number) result.getCell(new int[] {column, row}).getValue()));
            }
            rows.add("[" + members + "," + cells + "]");
            row++;
        }
        return rows.toString();
    }

    static String quoted(Object value) {
        if (value == null) {
            return "null";
        }
        var text = new StringBuilder("\"");
        for (char each : value.toString().toCharArray()) {
            boolean isPlain = each >= ' ' && each <= '~' && each != '"' && each != '\\';
            text.append(isPlain ? String.valueOf(each) : String.format("\\u%04x", (int) each));
        }
        return text + "\"";
    }
}

using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using System.Threading;

namespace Sweepcore {
    /// <summary>The driver for C#, under .NET or Mono.</summary>
    static class Driver {
        const int StackSize = 64 << 20;
        const BindingFlags AnyMethod = BindingFlags.Public | BindingFlags.NonPublic
            | BindingFlags.Instance | BindingFlags.Static;

        static readonly string Mark = Environment.GetEnvironmentVariable("SWEEPCORE_MARK");
        static TextReader requests;
        static TextWriter replies;
        static Type judged;

        static void Main() {
            requests = Console.In;
            // This writes UTF-8, where Console.Out on Windows has the console's code page.
            Console.SetOut(new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true });
            Console.SetError(Console.Out);
            replies = Console.Out;
            Console.SetIn(TextReader.Null);
            var server = new Thread(Serve, StackSize);
            server.Start();
            server.Join();
        }

        static void Serve() {
            Say("started");
            for (string request; (request = requests.ReadLine()) != null;) {
                try {
                    Say(request[0] == 'l' ? Load() : Play(request.Split(' ')));
                } catch (Exception error) {
                    Say(Raised(error));
                }
            }
        }

        static void Say(string reply) {
            replies.Write("\n" + Mark + " " + reply + "\n");
            replies.Flush();
        }

        /// <summary>Finds the class with the method, under any name.</summary>
        static string Load() {
            var every = typeof(Driver).Assembly.GetTypes()
                .Where(type => Method(type) != null && (!type.IsAbstract || Method(type).IsStatic))
                .OrderBy(type => type.FullName, StringComparer.Ordinal)
                .ToList();
            var named = every.Where(type => type.Name == "Solution").ToList();
            var best = named.Count > 0 ? named : every;
            if (best.Count == 0) return "refused no class has char[][] UpdateBoard(char[][], int[])";
            if (best.Count > 1) {
                return "refused " + (best[0].FullName + " and " + best[1].FullName).Replace('+', '.')
                    + " each hold a solution; name just one Solution";
            }
            judged = best[0];
            return "loaded";
        }

        static MethodInfo Method(Type type) {
            var parameters = new[] { typeof(char[][]), typeof(int[]) };
            var method = type.GetMethod("UpdateBoard", AnyMethod, null, parameters, null);
            return method != null && method.ReturnType == typeof(char[][]) ? method : null;
        }

        static string Play(string[] words) {
            int rows = int.Parse(words[1]), cols = int.Parse(words[2]);
            int[] click = { int.Parse(words[3]), int.Parse(words[4]) };
            var board = new char[rows][];
            for (int row = 0; row < rows; row++) board[row] = words[5].ToCharArray(row * cols, cols);
            var method = Method(judged);
            var solution = method.IsStatic ? null : Activator.CreateInstance(judged, true);
            var update = (Func<char[][], int[], char[][]>)Delegate.CreateDelegate(
                typeof(Func<char[][], int[], char[][]>), solution, method);

            long start = Stopwatch.GetTimestamp();
            var result = update(board, click);
            long ticks = Stopwatch.GetTimestamp() - start;

            string reply = "board " + (long)(ticks * 1e9 / Stopwatch.Frequency) + " ";
            if (result == null) return reply + "\"null\"";
            return reply + "[" + string.Join(",", result.Select(Codes)) + "]";
        }

        static string Codes(char[] line) {
            if (line == null) return "\"null\"";
            return "[" + string.Join(",", line.Select(letter => (int)letter)) + "]";
        }

        static string Raised(Exception error) {
            while ((error is TargetInvocationException || error is TypeInitializationException)
                    && error.InnerException != null) {
                error = error.InnerException;
            }
            return "raised " + error.GetType().Name + "\t" + Regex.Replace(error.Message, @"\s", " ")
                + "\t" + Regex.Replace(error.StackTrace ?? "", @"\s", " ");
        }
    }
}

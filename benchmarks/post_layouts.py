"""Made-up posts in the manner of common apps, as HTML. No rule was written for UNSEEN's layouts."""

STYLE = """
body {{ margin: 0; font: 15px/1.35 "{font}"; background: {ground}; color: {ink} }}
main {{ padding: 14px; overflow: hidden }} p {{ margin: 10px 0 }}
small, .dim {{ color: {dim} }} small {{ font-size: 12.5px }}
.row {{ display: flex; gap: 10px; align-items: center }}
.spread {{ justify-content: space-between }}
.face {{ width: 40px; height: 40px; border-radius: 50%; background: #c86; flex: none }}
.card {{ background: {card}; border-radius: 12px; padding: 8px 12px }}
.button {{ background: #1769d2; color: white; border-radius: 16px; padding: 5px 14px;
  margin-left: auto; font-weight: bold }}
"""
THEMES = {
    "light": {"ground": "#fff", "ink": "#111", "dim": "#66707a", "card": "#eef0f3"},
    "dark": {"ground": "#101418", "ink": "#e8eaed", "dim": "#8b949e", "card": "#262c33"},
}
_STATUS = '<div class="row spread"><b>9:41</b><small>5G 87%</small></div>'
_FACE = '<div class="face"></div>'

TUNING = {
    "microblog": f"""{_STATUS}<p><b>← Post</b></p><div class="row">{_FACE}<div><b>{{name}}</b><br>
        <span class="dim">@{{handle}}</span></div><span class="button">Follow</span></div>
        <p style="font-size:17px">{{text}}</p><p class="dim">10:42 AM · Mar 3, 2025 · <b>1.2M</b>
        Views</p><p><b>312</b> Reposts <b>48</b> Quotes <b>2,041</b> Likes</p>
        <p class="dim">Post your reply</p>""",
    "timeline": f"""<div class="row" style="align-items:start">{_FACE}<div><b>{{name}}</b>
        <span class="dim">@{{handle}} · 5h</span><br>{{text}}<p class="row spread dim">
        <span>↩ 12</span><span>⇄ 340</span><span>♡ 1.1K</span><span>56K</span></p></div></div>""",
    "friends": f"""<div class="row">{_FACE}<div><b>{{name}}</b><br><small>Yesterday at 18:05 ·
        Public</small></div></div><p>{{text}}</p><p class="row spread"><small>You and 87 others
        </small><small>23 comments 9 shares</small></p><p class="row spread dim"><b>Like</b>
        <b>Comment</b><b>Share</b></p><div class="card dim">Write a comment…</div>""",
    "chat": f"""{_STATUS}<p class="row">{_FACE}<b>Family Group</b></p><div class="card"
        style="max-width:78%"><b style="color:#2a9d6f">{{name}}</b><br><small><i>Forwarded many
        times</i></small><br>{{text}} <small style="float:right;margin:5px 0 0 9px">14:07</small>
        <div style="clear:both"></div></div><p class="card dim">Message</p>""",
    "photo": f"""<div class="row">{_FACE}<b>{{handle}}</b></div><p style="height:120px;
        background:linear-gradient(#58a,#ca7)"></p><b>4,210 likes</b><br><b>{{handle}}</b> {{text}}
        <br><span class="dim">View all 96 comments</span><br><small>2 days ago</small>""",
    "poster": """<div style="background:linear-gradient(30deg,#713,#147);color:white;padding:30px;
        text-align:center"><b style="font-size:24px">{text}</b><p style="font-size:12px">
        @{handle}</p></div>""",
    "forum": """<small><b>r/{handle}</b> • Posted by u/{handle} 7 hr. ago</small>
        <p style="font-size:19px;font-weight:bold">{text}</p><div class="row"><span class="card">
        ▲ 2.4k ▼</span><span class="card">318 Comments</span><span class="card">Award</span></div>
        <p><small>Sort by: Best</small></p>""",
    "careers": f"""<small>{{name}} finds this insightful</small><p></p><div class="row">{_FACE}<div>
        <b>{{name}}</b> <small>• 2nd</small><br><small>Helping founders grow | Speaker and coach
        <br>3w • Edited</small></div><span class="button">Connect</span></div>
        <p style="font-size:14px;line-height:1.5">{{text}}</p><p><small>154 reactions · 31 comments
        · 6 reposts</small></p><div class="row spread"><span>Celebrate</span><span>Comment</span>
        <span>Repost</span><span>Send</span></div>""",
    "video comment": f"""<b style="font-size:18px">Comments</b> <span class="dim">1,893</span>
        <p></p><div class="row" style="align-items:start">{_FACE}<div><small>@{{handle}} • 4 months
        ago (edited)</small><br>{{text}}<br><small>△ 77 ▽ &emsp; Reply</small><p
        style="color:#3b82f6"><b>14 replies</b></p></div></div>
        <p class="dim">Add a comment...</p>""",
    "team chat": f"""<p><b># general</b></p><div class="row" style="align-items:start">{_FACE}<div>
        <b style="color:#d9822b">{{name}}</b> <small>Today at 3:15 PM</small><br>{{text}}
        <br><small>3 replies &ensp; Last reply 2 hours ago</small></div></div>
        <p class="card dim">Message #general</p>""",
    "news card": """<div class="card"><small>THE DAILY EXAMPLE</small><p style="font-size:22px;
        line-height:1.15">{text}</p><small>By {name} | 5 min read</small></div><p class="row">
        <span class="dim">example.org</span><span class="button">Read more</span></p>""",
}
UNSEEN = {}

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
    "federated": f"""<small>⇄ Jo boosted</small><div class="row spread"><div class="row">{_FACE}
        <div><b>{{name}}</b><br><span class="dim">@{{handle}}@example.social</span></div></div>
        <small>🌐 22m</small></div><p>{{text}}</p><p class="row spread dim"><span>↩ 1+</span>
        <span>⇄</span><span>☆</span><span>···</span></p>""",
    "quoted": f"""<div class="row">{_FACE}<b>Another Reader</b><small>11/02/24</small></div>
        <div style="border:1px solid #888;border-radius:12px;padding:10px;margin:8px 0 8px 50px">
        <b>{{name}}</b> <span class="dim">{{handle}}.example.app</span><br>{{text}}</div>
        <p class="dim" style="margin-left:50px">41 replies · 903 likes · View activity</p>""",
    "text message": f"""{_STATUS}<p style="text-align:center"><small>{{name}} &gt;<br>Text Message
        <br>Tue, 4 Feb at 08:12</small></p><div class="card" style="margin-left:25%;color:white;
        background:#1982fc;font-size:17px">{{text}}</div><div style="text-align:right"><small>Read
        08:15</small></div><p class="card dim">Type here</p>""",
    "channel": f"""<div class="row">{_FACE}<div><b>{{name}}</b><br><small>48,112 subscribers</small>
        </div></div><p style="text-align:center"><small>October 9</small></p><div class="card">
        {{text}}<div style="text-align:right"><small>👁 19.3K edited 21:40</small></div></div>
        <p style="text-align:center;color:#3b82f6"><b>MUTE</b></p>""",
    "short video": """<div style="background:repeating-linear-gradient(70deg,#354,#a96 90px,#246
        170px);color:white;padding:14px;text-shadow:0 0 3px black"><p style="text-align:center">
        Friends &ensp; Following &ensp; <b>For You</b></p><p style="font-size:21px;font-weight:bold;
        text-align:center;margin:50px 24px">{text}</p><div style="text-align:right">♥<br>88.1K<br>
        ➦<br>1203</div><b>{name}</b> · 6-14<br>♫ original sound - {handle}</div>""",
    "meme": """<div style="background:radial-gradient(#c94,#237);padding:40px 12px 8px;color:white;
        text-align:center"><b style="font-size:25px;line-height:1.1;text-transform:uppercase;
        text-shadow:2px 2px black,-2px -2px black,2px -2px black,-2px 2px black">{text}</b>
        <p style="font-size:10px;text-align:left;margin-top:90px">memes.example.com</p></div>""",
    "question site": f"""<div class="row">{_FACE}<div><b>{{name}}</b> · <span style="color:#3b82f6">
        Follow</span><br><small>Former engineer (1985–2015) · Updated 2y</small></div></div>
        <p style="line-height:1.6">{{text}}</p><small>12.4K views · View 61 upvotes · Answer
        requested by Jo</small><p class="row"><span class="card">Upvote · 61</span></p>""",
    "mail": f"""<p class="row spread" style="color:#3b82f6"><span>&lt; Inbox</span><span>Archive
        </span></p><div class="row">{_FACE}<div><b>{{name}}</b> <small>Mon 07:58</small><br><small>
        To: Undisclosed recipients</small></div></div><p><b>Fwd: Fwd: worth a look</b></p>
        <p>{{text}}</p><p>Sent from my phone</p>""",
}
UNSEEN = {
    "neighbours": f"""<div class="row">{_FACE}<div><b>{{name}}</b><br><small>Riverside North · 6 hr
        ago · 🌐</small></div></div><p style="font-size:16px">{{text}}</p><small>Posted in General
        to Anyone</small><p class="row"><span class="card">♡ 14</span><span class="card">💬 52
        </span><span class="card">Share</span></p>""",
    "alert": """<div style="background:linear-gradient(#246,#857);color:white;padding:16px">
        <div style="text-align:center">Monday 12 August<br><span style="font-size:64px">7:15</span>
        </div><div class="card" style="color:CanvasText;background:#dde"><div class="row spread">
        <b>{name}</b><small style="color:#555">now</small></div>{text}</div></div>""",
    "reader's comment": f"""<p><b>Best rated</b> &ensp; <span class="dim">Newest &ensp; Oldest
        </span></p><small><b>{{handle}}</b>, Leeds, United Kingdom, 3 hours ago</small>
        <p style="margin:4px 0">{{text}}</p><div class="row spread"><small>Click to rate</small>
        <span>▲ 412 &ensp; ▼ 37</span></div><p class="row">{_FACE}<span class="dim">Join the
        discussion</span></p>""",
    "quote card": """<div class="card" style="padding:30px 24px"><div style="font-size:50px;
        line-height:.6">“</div><i style="font-size:21px;line-height:1.5">{text}</i>
        <p style="text-align:right">— {name}</p></div><p><small>Saved to Ideas</small></p>""",
    "video title": f"""<div style="height:130px;background:linear-gradient(#258,#9ab);color:white">
        0:42 / 12:08</div><p style="font-size:18px;font-weight:bold;margin-bottom:2px">{{text}}</p>
        <small>231K views &ensp; 1 yr ago &ensp; ...more</small><p class="row">{_FACE}<b>{{name}}
        </b><small>1.04M</small><span class="button">Subscribe</span></p>""",
    "newsletter note": f"""{_STATUS}<p><small>↻ Jo restacked</small></p><div class="row"
        style="align-items:start">{_FACE}<div><b>{{name}}</b> <span class="dim">Jan 17</span>
        <div style="line-height:1.5">{{text}}</div><p class="dim">♡ 208 &emsp; 💬 19 &emsp; ↻ 33</p>
        </div></div><p class="row spread"><small>Home</small><small>Inbox</small><small>Chat</small>
        <small>Activity</small></p>""",
    "story": """<div style="background:radial-gradient(#7a9,#423);color:white;padding:12px 20px">
        <b>{handle}</b> 9 h<p style="text-align:center;margin:50px 10px;font-size:20px;
        line-height:1.55"><span style="background:white;color:black;padding:3px 6px;
        box-decoration-break:clone">{text}</span></p>Send message</div>""",
    "search result": """<p class="row spread"><b>All</b><span class="dim">Images</span><span
        class="dim">News</span><span class="dim">Videos</span></p><b>{name}</b><br><small>
        https://www.example.org › blog</small><p style="font-size:14px">{text}</p><p
        style="font-size:18px">People also ask</p><small>Feedback</small>""",
}
